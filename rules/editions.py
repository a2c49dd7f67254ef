"""Where the versions of the rules differ.

Verification and corrections decide an old action again under the version that first decided it. So a mended rule
gets a switch here, read at the one place where it applies. A new thing needs none: it works under every version.
"""

from msgspec import Struct

from rules.options import RulesVersion


class Edition(Struct, frozen=True):
    version: RulesVersion


EDITIONS: dict[RulesVersion, Edition] = {1: Edition(1)}
