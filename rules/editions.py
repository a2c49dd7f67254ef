"""Where the versions of the rules differ.

Verification and corrections decide an old action again under the version that first decided it. So a mended rule
gets a switch here, read at the one place where it applies. A new thing needs none: it works under every version.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules.options import RulesVersion


class Edition(Struct, frozen=True):
    version: RulesVersion
    numbers_only_those_in_sight: bool = False  # so that no number gives a hidden namesake away
    numbered_names_fit: bool = False  # the limit of a name, by cutting it short
    saved_foes_stay_hidden: bool = False
    hidden_foes_hide_advantages: bool = False
    disputes_follow_corrections: bool = False  # settled only by one that names their roll, and reopened by its undo
    undone_exchanges_keep_tries: bool = False  # dice that were undone before it are on offer again


_FIRST = Edition(1)
_SECOND = replace(
    _FIRST,
    version=2,
    numbers_only_those_in_sight=True,
    numbered_names_fit=True,
    saved_foes_stay_hidden=True,
    hidden_foes_hide_advantages=True,
    disputes_follow_corrections=True,
    undone_exchanges_keep_tries=True,
)
EDITIONS = {each.version: each for each in (_FIRST, _SECOND)}
