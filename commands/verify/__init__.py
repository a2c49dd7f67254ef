"""Checking an exported log with no database: its chain, its dice and its rulings, each by itself."""

from commands.verify.checker import Checker, verify
from commands.verify.verdicts import FAILED, NOT_CHECKED, PASSED, Report, Verdict

__all__ = ["FAILED", "NOT_CHECKED", "PASSED", "Checker", "Report", "Verdict", "verify"]
