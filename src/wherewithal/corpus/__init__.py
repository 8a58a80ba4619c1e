"""The corpus workbench: one SQLite file of documents, suggestions and each annotator's answers."""
