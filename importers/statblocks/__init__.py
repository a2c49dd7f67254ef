"""Read stat blocks, as the Fate books print them and as people keep them in their notes."""

from importers.statblocks.parser import is_stat_block, read

__all__ = ["is_stat_block", "read"]
