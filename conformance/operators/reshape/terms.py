"""The words of a reshape, for the readers of a report."""

from conformance.reports.terms import Terms

TERMS = Terms({"reshape": "Gives the same elements, in the same order, another shape."}, {"flatten": "reshape"})
