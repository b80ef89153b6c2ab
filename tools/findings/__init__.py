"""The published findings: each defect reproduced, ranked by harm, and given a script that was run."""

from tools.findings.catalogue import FindingsError
from tools.findings.harm import Finding
from tools.findings.publishing import publish_findings
from tools.findings.readme import readme_defects

__all__ = ["Finding", "FindingsError", "publish_findings", "readme_defects"]
