# The quick part of `tox -e lint`. pre-commit installs each tool itself.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: python
        additional_dependencies: [ruff]
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: python
        additional_dependencies: [ruff]
        types_or: [python, markdown]
        require_serial: true
      - id: import-contracts
        name: import contracts
        entry: lint-imports
        language: python
        additional_dependencies: [import-linter>=2.18]
        files: ^(conformance/.*\.py|reference/.*\.py|pyproject\.toml)$
        pass_filenames: false
      - id: conflict-markers
        name: no conflict markers
        entry: "^(<{7}|>{7}) "
        language: pygrep
        types: [text]
