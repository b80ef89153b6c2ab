"""The changes that may explain a wrong roi_align."""

from conformance.explain.explainer import Explainer
from conformance.operators.scattered.evidence import ScatteredEvidence


class RoiAlignExplainer(Explainer):
    evidence_type = ScatteredEvidence
