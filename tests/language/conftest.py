from tests.language.pseudo import pseudo_folder  # noqa: F401
