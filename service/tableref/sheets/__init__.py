"""Character files in, GURPS combatants out."""

from tableref.sheets.importing import MOST_FILE_BYTES, CharacterImport, import_character

__all__ = ["MOST_FILE_BYTES", "CharacterImport", "import_character"]
