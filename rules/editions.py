"""Where the versions of the rules differ.

Verification and corrections decide an old action again under the version that first decided it. So a mended rule
gets a switch here, read at the one place where it applies. A new thing needs none: it works under every version.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules.options import RULES_VERSION, RulesVersion


class Edition(Struct, frozen=True):
    """The switches of one version of the rules. Each is off in the versions before the one that added it."""

    version: RulesVersion
    numbers_only_those_in_sight: bool = False  # so that no number gives a hidden namesake away
    numbered_names_fit: bool = False  # the limit of a name, by cutting it short
    saved_foes_stay_hidden: bool = False
    hidden_foes_hide_advantages: bool = False
    hidden_foes_concede_unseen: bool = False
    disputes_follow_corrections: bool = False  # settled only by one that names their roll, and reopened by its undo
    undone_exchanges_keep_tries: bool = False  # dice that were undone before it are on offer again
    saved_foes_come_fresh: bool = False  # and not as their wounded namesake
    defenders_take_the_hit: bool = False  # that they stepped in for
    any_stylish_defense_boosts: bool = False  # not only one against an attack
    mobs_are_quicker_together: bool = False
    only_player_characters_have_points: bool = False  # not everyone on the players' side
    anyone_helps_in_accelerated: bool = False
    recovery_follows_the_preset: bool = False
    extremes_become_aspects: bool = False
    armor_holds_no_mental_harm: bool = False  # where one track takes both kinds
    everyone_gets_one_turn: bool = False  # however the turn or the order was moved
    cancelling_returns_the_attempt: bool = False  # at a recharge or a repair
    rewording_keeps_the_aspect: bool = False  # with its free invokes, its treatment and its age
    rewordings_are_recognized: bool = False  # by their words or place, while other aspects come, go or move
    rulings_earn_no_concession: bool = False
    namesake_aspects_are_told_apart: bool = False
    merged_marks_fit: bool = False  # the track of the mob that is joined
    corrections_always_settle: bool = False
    returning_fighters_get_their_turn: bool = False  # if the last pass skipped someone whom a correction brings back
    moved_hits_are_absorbed_afresh: bool = False  # so that a moved knockout takes nobody out unasked
    only_own_roll_settles_a_dispute: bool = False  # and not a later one that the correction had to change
    usual_defense_fits_the_roll: bool = False  # and is not one that was made for someone else
    crews_defend_their_vehicle: bool = False
    returning_fighters_stay_hidden: bool = False
    struck_hiding_keeps_what_was_written: bool = False  # by hiding the thing again, where that began
    foes_notes_are_the_gms: bool = False
    one_aspect_can_be_revealed: bool = False  # while the rest of its sheet stays hidden
    milestones_begin_recovery: bool = False  # under the Core presets
    new_scenarios_reset_points: bool = False  # to refresh, downward too, under the Core presets
    invokes_pay_whom_they_hurt: bool = False  # on either side; under Accelerated, only between players
    every_scene_settles_points: bool = False  # also the time between encounters
    empty_shares_attack_nobody: bool = False
    idle_full_defense_boosts: bool = False  # under Condensed
    extra_slots_are_conditions: bool = False  # where the usual ones are
    crews_ride_along: bool = False
    new_rules_keep_marks: bool = False  # by moving those whose box is gone


_FIRST = Edition(1)
_SECOND = replace(
    _FIRST,
    version=2,
    numbers_only_those_in_sight=True,
    numbered_names_fit=True,
    saved_foes_stay_hidden=True,
    hidden_foes_hide_advantages=True,
    hidden_foes_concede_unseen=True,
    disputes_follow_corrections=True,
    undone_exchanges_keep_tries=True,
    saved_foes_come_fresh=True,
    defenders_take_the_hit=True,
    any_stylish_defense_boosts=True,
    mobs_are_quicker_together=True,
    only_player_characters_have_points=True,
    anyone_helps_in_accelerated=True,
    recovery_follows_the_preset=True,
    extremes_become_aspects=True,
    armor_holds_no_mental_harm=True,
    everyone_gets_one_turn=True,
    cancelling_returns_the_attempt=True,
    rewording_keeps_the_aspect=True,
    rulings_earn_no_concession=True,
    namesake_aspects_are_told_apart=True,
    merged_marks_fit=True,
)
_THIRD = replace(
    _SECOND,
    version=3,
    corrections_always_settle=True,
    rewordings_are_recognized=True,
    returning_fighters_get_their_turn=True,
    moved_hits_are_absorbed_afresh=True,
    only_own_roll_settles_a_dispute=True,
    usual_defense_fits_the_roll=True,
    crews_defend_their_vehicle=True,
    returning_fighters_stay_hidden=True,
    struck_hiding_keeps_what_was_written=True,
    foes_notes_are_the_gms=True,
    one_aspect_can_be_revealed=True,
    milestones_begin_recovery=True,
    new_scenarios_reset_points=True,
    invokes_pay_whom_they_hurt=True,
    every_scene_settles_points=True,
    empty_shares_attack_nobody=True,
    idle_full_defense_boosts=True,
    extra_slots_are_conditions=True,
    crews_ride_along=True,
    new_rules_keep_marks=True,
)
EDITIONS = {each.version: each for each in (_FIRST, _SECOND, _THIRD)}
LATEST = EDITIONS[RULES_VERSION]
