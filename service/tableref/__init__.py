"""A referee for tabletop role-playing games: declare an action, get the ruling or its odds."""

from tableref.core.errors import Code, Refusal
from tableref.core.odds import Odds
from tableref.core.resolution import Resolution
from tableref.library import check_rules, odds, resolve, to_json

__version__ = "0.1.0"
__all__ = ["Code", "Odds", "Refusal", "Resolution", "check_rules", "odds", "resolve", "to_json"]
