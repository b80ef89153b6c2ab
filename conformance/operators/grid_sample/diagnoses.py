"""The changes that may explain a wrong grid_sample."""

from conformance.explain.explainer import Explainer
from conformance.operators.scattered.evidence import ScatteredEvidence


class GridSampleExplainer(Explainer):
    evidence_type = ScatteredEvidence
