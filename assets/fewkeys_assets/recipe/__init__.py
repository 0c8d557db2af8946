"""How the English index is made: `python -m fewkeys_assets.recipe CORPUS_FOLDER`."""
