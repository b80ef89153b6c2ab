"""The meanings of the words on the page. An operator brings those of its own words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conformance.reports.schema import AnswerKind, State


class Pitfall(NamedTuple):
    """Advice for a search with a word that means another call in some context, such as a framework."""

    contexts: Sequence[str]  # in lower case. The search must have one of these, and one of the words
    words: Sequence[str]
    advice: str


class Terms(NamedTuple):
    """What an operator gives for the page."""

    meanings: Mapping[str, str] = {}  # of the words in its rows and in its ids
    synonyms: Mapping[str, str] = {}  # what people type, and the word or words that they mean
    pitfalls: Sequence[Pitfall] = ()


ANSWER_MEANINGS = {
    AnswerKind.SAFE: "Every case that ran gave the exact result, to within rounding. "
    "An unusual call may be declined, such as a 3-D input, a view, an extent of 1, a ratio over 16, "
    "or a scale that gives no whole extent.",
    AnswerKind.SAFE_UNLESS: "Safe, except under the condition that follows.",
    AnswerKind.DIFFERS: "The result is not the reference's, and the backend's manual, tests or source say so.",
    AnswerKind.WRONG_WHEN: "Ordinary calls can give a wrong result, raise or crash.",
    AnswerKind.NO_CALL: "The backend does not offer this call, or declines it.",
    AnswerKind.NOT_CHECKED: "Too few cases ran to say, or the suite does not make this call.",
}
STATE_MEANINGS = {
    State.CONFORMS: "Every case that ran is a tight pass.",
    State.CONFORMS_LOOSELY: "All pass, some of them at a tie or loosely.",
    State.DIFFERS: "None fails, and some differ as the backend says that they will.",
    State.FAILS_IN_PART: "Some cases fail, and others do not.",
    State.FAILS: "Every case that ran fails.",
    State.UNSUPPORTED: "The backend has no such call. The cell says why when opened.",
    State.NOT_RUN: "A sample, a selection or an unfinished run left the cases out.",
}
MEANINGS = {
    "case": "One call with all its settings, sizes and input. Its id spells them out.",
    "backend": "What ran the cases: a framework, a library, a device's runtime or your own kernel.",
    "reference": "The exact meaning of each operator, computed in NumPy.",
    "bound": "How far rounding can move one element from its exact value. Any error beyond it counts.",
    "tight": "Within the bound for float32 arithmetic, or float64 for float64. An integer is rounded to nearest.",
    "tie": "A place where rounding may tip a choice, such as which pixel is nearest. Either outcome passes.",
    "loose": "Within the bound only for 16-bit or fixed-point arithmetic. It passes, and is less accurate.",
    "declined": "Unsupported: the backend has no call for the case, or refuses it with a message that says so.",
    "coincidental": "Passed by another call that happens to give the same result there. It does not count.",
    "by up to": "The largest error seen: on inputs from −1 to 1, or for integers in steps of 1. "
    "Other sizes can give more.",
    "cause": "What some cases that depart from the reference have in common: a known entry, a diagnosis or a message.",
    "known": "Described by an entry of a known-failure file.",
    "defect": "A known failure that contradicts the backend's documentation, its own forward call, or itself.",
    "limit": "A known failure that is not documented and contradicts nothing.",
    "documented": "A difference from the reference that the backend announces. It is no fault.",
    "unexpected": "A failure that no known entry describes.",
    "illegal": "A call with no meaning, such as one for a negative size. A backend passes by refusing it.",
    "operator": "The function that is called.",
    "mode": "How the inputs are weighed, picked or ordered.",
    "convention": "The rule that says where an output lies in the input.",
    "type": "The type of the elements.",
    "layout": "Where the channels lie in memory.",
    "direction": "Whether the result or a gradient is computed.",
    "sizing": "How the output's size is given.",
    "extent": "The length of one axis, such as an image's width.",
    "rank": "The number of axes, with those of the batch and the channels.",
    "NCHW": "Channels first: batch, channel, height, width.",
    "NHWC": "Channels last: batch, height, width, channel.",
    "forward": "The call itself, from the input x to the output y.",
    "backward": "The gradient with respect to the input, from the output's gradient dy.",
    "bfloat16": "A 16-bit float with the range of float32 and 8 bits of precision.",
    "quantised": "Said of integers q that stand for (q − zero point) × scale.",
    "view": "An input that is not dense in memory, or not aligned.",
    "views": "Inputs that are not dense in memory, or not aligned.",
    "cropped view": "The inside of a larger array.",
    "stepped view": "Every second element of its memory.",
    "transposed view": "It has its axes in reverse order in memory.",
    "broadcast view": "It has the stride 0 along an axis.",
    "unaligned view": "It starts one element after a multiple of 64 bytes.",
    "opset": "A version of ONNX's set of operators.",
    "emulated": "An imitation of a device's kernel. No device ran it.",
    "simulator": "A vendor's software model of its device. No device ran it.",
    "software GPU": "Real shaders, run by a driver on the CPU. No GPU ran them.",
    "emulated CPU": "Another processor's machine code, run by an emulator.",
    "strict": "Loose results were not accepted in this run.",
    "against": "The results were compared with that backend's, in place of the reference.",
    "route": "A framework's call, taken through a compiler, an exporter or an importer. It follows the + in a name.",
    "variant": "A framework's second kernel for the same call. It follows the colon in a name.",
    "atol": "The absolute tolerance: a result is accepted if |seen − expected| ≤ atol + rtol × |expected|.",
    "rtol": "The relative tolerance in that rule.",
    "ULP": "Unit in the last place: the distance between two neighbouring numbers of the type.",
    "share of the bound": "An error divided by its bound. Above 1 it is beyond the bound.",
}
