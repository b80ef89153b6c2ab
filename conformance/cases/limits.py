"""Input beyond these limits is refused before any work is done on it."""

FILE_BYTES = 32 * 2**20
NESTING = 20
YAML_NODES = 5_000_000  # with every alias expanded
CASES_PER_RUN = 2_000_000  # before exclusions and duplicates are taken out
ELEMENTS = 2**27  # in the input or the output of one case
EXTENT = 2**22  # of one spatial axis
RANK = 32
