# SHIM
from reference.operators.paddle_flags import PaddleCall as PaddleCall
from reference.operators.paddle_flags import resolve_method as resolve_method
from reference.operators.paddle_flags import resolve_sizing as resolve_sizing
