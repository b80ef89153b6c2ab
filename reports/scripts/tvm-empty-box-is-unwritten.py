# This script fails while the fault is there.
#
# tvm-empty-box-is-unwritten: With aligned=True and adaptive sampling, roi_align gives a box of no width or
# height no samples. An output is initialised inside the loop over its samples, so that box's outputs are
# whatever lay in memory.
#
# Seen with tvm 0.27.0.post1, on cpu, compiled for znver5.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install apache-tvm==0.27.0.post1 apache-tvm-ffi==0.1.16 ml_dtypes==0.7.0 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


def start() -> tuple[str, str]:
    import tvm

    target = tvm.target.Target.from_device(tvm.cpu())
    return tvm.__version__, f"cpu, compiled for {target.attrs['mcpu']}"


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def relax_module(call: Callable[..., Any], inputs: dict[str, np.ndarray]) -> Any:
    """Its function `main` returns y or, where there is a dy, Σ y × dy, whose gradient is dx."""
    from tvm import relax

    variables = {
        name: relax.Var(name, relax.TensorType(array.shape, array.dtype.name)) for name, array in inputs.items()
    }
    builder = relax.BlockBuilder()
    with builder.function("main", list(variables.values())):
        with builder.dataflow():
            result = call(variables["x"], **further_inputs(variables))
            if "dy" in variables:
                result = relax.op.sum(relax.op.multiply(result, variables["dy"]))
            output = builder.emit_output(result)
        builder.emit_func_output(output)
    return builder.get()


def run_compiled(module: Any, function: str, arrays: list[np.ndarray]) -> Any:
    import tvm
    from tvm import relax

    device = tvm.cpu()
    executable = tvm.compile(module, tvm.target.Target.from_device(device))
    machine = relax.VirtualMachine(executable, device)
    called = []
    machine.set_instrument(lambda _function, name, *_: called.append(name))
    result = machine[function](*[tvm.runtime.tensor(array, device) for array in arrays])
    if all(name.startswith("vm.builtin.") for name in called):
        raise NotImplementedError("the operator was optimised away, and no compiled kernel ran")
    return result


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], dtype: str) -> Any:
    import ml_dtypes  # noqa: F401  it gives NumPy the name bfloat16
    from tvm import relax

    typed = {name: array if array.dtype.kind in "iu" else array.astype(dtype) for name, array in inputs.items()}
    module = relax_module(call, typed)
    arrays = list(typed.values())
    if "dy" not in inputs:
        y = run_compiled(module, "main", arrays)
        return negative_extents() if any(extent < 0 for extent in y.shape) else y.numpy()

    x = module["main"].params[list(inputs).index("x")]
    module = relax.transform.Gradient("main", require_grads=[x])(module)
    _, (dx,) = run_compiled(module, "main_adjoint", arrays)
    return dx.numpy()


def roi_align(t: Any, rois: Any, batch_indices: Any, **attributes: Any) -> Any:
    from tvm import relax

    images = relax.op.astype(relax.op.expand_dims(batch_indices, 1), rois.ty.dtype)
    return relax.op.vision.roi_align(t, relax.op.concat([images, rois], 1), **attributes)


print(*start(), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwNl4dfiA0URqWhpUGigaRdGioNvfeWSmQUlbSlUjREfQ0tkb33luytpKXee+0ZIiMlI0QRRUYhn//h+Z3nnDO4GmTFD7REOpaL"
    "VqTyt0gdLPb1wWcRgaAv8QGGFJ4Vai6G4rqyYai8I5uL/ozCF3cSuNrkA6SqGPDWLw4ItccEn0F3yGTaEFJfOI87QpzZtPw0PC3f"
    "CrJecZDimECTNmZjX8sULO8R4a/qTjD/eQFMsiJo/0NHfnKnCZ4XewmdXpeopt/7qq9zPLDTMRSH791Ao7P7wYvoUpqh4wI7uw/R"
    "s+8hJP/AA3udVeBV4zOh45cv+3mb4Jqefhg6T5pXXXLGMMmZ/KnmCG1UsuavMbfF+2UD0a1FjlNDothngSstDNbk+8un8OQlerBT"
    "9y7FDy2EwU81+HDwTFyns5KW/h7PbTZ50OtcIKrbdYrqF2JwZ3ZgRdUwDUobmQKeWVn4pSEKS44cEOW+SeLfd0crlXQShdyp/bD1"
    "hjmlaLfDE9s6aBsVgmsM3bl9USt4PQlEmc1zcU5aGstZOOLIsBRMHjgHbR5Zc/Tvebj/kAdaKOljaPtwMVZGjgeu18QvddNxdcZn"
    "OpOeL/TObBUnnQ5G8zGxLLupDZY4zYFBC+axQcZL+HwvlQ37SeEPuftOq4uDcK5JKA+/aI736kPYJj6fVrISFeYn4P3mHsH643ca"
    "4CrF88vGYl2gIoc6OvMDriPPcEuQWNsozN44BPeX/BC0j9ZRdMRIuvBSF1tW5oKjYizWn19CpjlPBL8gZ3D0GYnZeba8KBVJr3kK"
    "Dv86my856KPuhBGk+swInd4tYH+rlXRX9Oe/Y3eD5uZ3JJN3DzocIvChKrLDFUdsXRPO28yTae8DZYosLK168SUJowz74tvzl+n9"
    "mQ/0ptUBzzq6ov+cM04difl0LyoLJ6ZX0dIkXXbYPQbjW4ei9YcTYFUyB11/BGCDTQ80nLLH3/9J8PLTdnxW7zR8v9IA8mkm3K/Z"
    "jxT6TsWwnF/ClgQdkNmlzbvN/ASLbhT6pE5lq4sp2GDXD7rLMvnUdgWEF8l4va89hB8qpz89Q/nB8UJo0tTmh5pD4drMKVB+KQ4V"
    "ewXxhZ8R5UWdXbBijD67C1FkXB3G3pPegbqKDxvXT6NgQIxunSlauPqgp4EsTj/ki7JXgb/7BbJ1TxCn1TvhwfErYO6pl5XybmZs"
    "/q4IDgecpzftTyBp5n6x8mqyk6qXGh5f7M3DJw4DaSkt1rwyGIdwadXYUQvQxU+X61TisVpVE7cu1hBXLNPB+funglLdXvC454Mv"
    "N4fypsWmOEhhPpkdPEtqHZlo81MZZXo+Vkn8N4TSJrhgrzU+fD72EfRXVEN3Sw1M6y6hga8G4oUCRdb/u5p+qBhT3p5jwkL/sWy4"
    "EWhbXQ53QDeoGdvgl0Z7tjtVA/ui9dDmbApOkbZE5QQturTjPxxwej6md7WP5ssSuLzJB+2iXUWrMY74J/ouLJGupXI5ObS4rALL"
    "vnpxe1Io7YVAXii4irUB/WiVhTYJZAlF5i78TT0Uy1Or4OQ1fVxuPAGLD5hAXkwsS6yvg/iQvtD42gCLzy8WlofroG5aNhrL7qBX"
    "c41459MQurpOAgd8+CkW9LKFF7eAP65+B2ojX9GM6CG85aEDvmiVBIOff6oKRk5E8+8+XPrsBszWL6QiSwOO7TkL0Wmr6abFaao0"
    "jsAN3zRYJvm606pzSSwVZMYpXm7oMkgN/arfC9s0lbhy+Ufh0/V0ltCqhzdfG+Hh6i2wQjoSnrgEstoTCV7iMwh2n5tOaa0ZaPht"
    "OkqbjeQxgj3s+XgDfqk7clsz0waNRpAPnYR2SvvJ9Jg0f7yoh7MUzOHATRTvFXfR0upAbn+cwjHXh8NtgyGsnJ6E/HMcr4Yr4q4q"
    "f0pTkuMHFT3gb7gJZEa8g8E7/Tjh1lbqStMVHPur0wibWJ57VJvd6yPw2GUztnG2QePPehheEEoSSsvFDa/18bF0BbxZbIbFryXx"
    "5LPLMH2eD3aP1ce3U/Q417wHcvf68Jm6gcRJPhSXNYg1bGdgQroX12ZlsbNvCb0Zk4GXv7bTJW9jPBxiyMPfWULBuTl4qKQR9KRT"
    "0KhoEBxOTcWEDWa4JkUJ9d+PxdJDS8FswCbaVBgt6MkqsqumEqZ9MOJvGkPgkvwmwbNPISwMlcaDVzxY8VUONNtZ0rym2dB04Bp8"
    "VLaAwvRP0FtRT2gbuF10Dain/Sfleeyf67Au5gaUtWjxqc3z0GDMGfhWniOsOG2O0U+fVbkpu4utS3+QpLIlqxbXgbeFJTaplMIR"
    "n6VkoaYFs55LwLYlYaiiMIt2F5hywB9nbNDwxMrx0Ry+SJM71qyCxa/7487cQJB+P5gzr7iyeqmr0+aVw3DjMxW2XR7A69TuC/q3"
    "BvOBBSE8rUUBa1L1MMnWmw43PqA4xze0KGQtXcwdDJ+bI4TpQzeTevlqCP9dDO9LPgkf788iupAFy+ycQH/RATq55CaNiKgU4vvP"
    "ggmtM2Hfl7mUdk4GqkvTsCm6P+3Lt0AKnsYfBjujl+FM/PD0K9XdSecOKwVx5T9mHkmfh8PyJ6D7s1jcU+ELlhE/nXoCTDBUYjco"
    "ir1YDAzF0j/fxfXKiuj46pvjsKG6vOZnDZ2MHAQJN0Zx4I80lo/sQyUgg563Z0NXv3M0O/k5TCv9U3WQclDaty8uHWeMNfbfKUpm"
    "JD/p1OAT5fKk2fe6k0mwNn/0VcbeB5zQcnYVFQ3Nc0r3cAGtsteQnW3D0yJekhV8hNlHFeDs1YmYtvGReMUFqUv3Gq1YIcdZM3eC"
    "4fd2GpHpgAYNrWS5pAiGHVSAcysXg2qyJ479YcQzJliz7FYX/v1sOj+0XS2M1zflwe6DMTIumWWjF9L0xUGizXBVnrpmE4371JeT"
    "Y15Q3dpA/J5vTAd5NiWciYC7akdhxdCDkL7Tl1dWGcK3LR0g+g7E+VNsYZm+wH+G+vEcqxL68z4QbabMENdmeOJL00Pik7290eDU"
    "1yrF0kcQZFtJsbs90KH1M0U+zuTx6U1w58k5uHZ8H5S3MHiesASjbjcm11MwJD+TY2fqcq68LqVrpFOvga7svG0AyZtmQXLnAnq9"
    "8BFsviLHK4JH8c4XPaB6/SRoHFahA10OXLr7CMzq/AslymY8pe4ivKjdRPErffHezV4oVfyOfrvNwCK1JObQYTxBX4qjD7fBtNBp"
    "wqAPG0RtFSU+6iWJBfJunB0swa4N2pi86Ibo8skZ3W29YSSq4WlFHZ5mWUUrczNpmxpUPV4dLo7X1MeNPob8/Zs19rfywI1+AWxh"
    "lcEb7B+S79gJxM8T0S8xiKGPCu6eMl60zxUYdFfQj5YkSvWUZK+ND2iHhB4tOxWHD3KPihpps1AzNJGrDUJ58KV5HNl2DI4Jymyx"
    "SBtGOw7ELvuTtG5Ub150vxl65rmL53dac5SjD8s/+wI/ltnjykYPDJl4yCk6wYr3pyhyVQiJhw1sMPDODpgw6h1Fyktih50UPTZL"
    "xUU/VKnXITPstTaNo/57AStavUi7XqIy11qTP78PwmE3NNh/zG9BL8QDmpfY4Ynly8XF74zw/CVX4ezB2Tj/biOk/J2KalkzsfcF"
    "TZQPcOG3ns5spJIA1eNaaYxtLPX8NeCQ0TJYsdAWZSWcOK5FTkiR9KfXmWroFLlOtA34CGnhfaD9WTLO2aZHf8+k4wrzEeSSrsuf"
    "4lQw+1ILxR6Xge68LfDusgbbzUzgucHp+H2hLp475sx9jUdi2ckf9DZCgsM2K2DnFUmcOswKWdaRRy/7Ax+tU8X8CWdpUNtn2F5q"
    "iU+rS2hllSVrUAb22zcNm6yfUGu3Dlb2n8r2Dj5on6+Il2y0OMTuPrmddQXXc5vI410HkJEA/r3UeVBuOOCdNO65MZZNU0bw4kdb"
    "6EdzOj/RDsYBYdJ8vrGVhDPZlHs0HE9WbSN7+b6k7Xv33+6T8PnMlbTF0Y+HXyuA03cawbl2Eflc7c8z6h1oz6YusX1bFj7Os0P1"
    "/FS4WarNx+MuQN4uKTw8K4Cv3UuhmslFNBFU4HfFbtAbNpyvrU4TE/5koElTKjtr5lHPsWNUFOJC32QEbCj+Ld7RdcP95zRBfqYm"
    "jTn4h8oK9XHSsU2g5d+fZ0ULnHod+dW8KXi03p1m/h2OzXGe2H+IIp+aOpf/HB/OjZcV8IpWGp/wl4Rx/YbwhWWyOKnTSFSUvSnc"
    "XF1LYn2RGLw9hoPTh/xzEG+UCpJA+STlqlwpS7RSyGax/Rjca5bFPrlFtGH9KNR4l8NLPJdB2IXbJF+2GB7v6qGqbWpsaZkLI17d"
    "qGRtHS4vd0eLG64oyN4WHsvXwrkh18Wb0zTR9rMJdmAf/Jsryc4pSTyo735YRra07tl4/CzY4wFcKazvWUCfNOqhd9RjCD16Hmyn"
    "WqBtwBDYGy8ptC2SF9KNPDBy/nLarmyB++11nJIn+7LrzxpxT80jGjE3UpB9a4MxQ/S48pun2PHdCF7ry2PV9XAc5XlPmPLcH9VD"
    "jtBH3z4o06cPtsg9EEykDbmi72yKMH1MZfJzsWXgZoiJn4LZlTX0cpkqLeyWg+GXNtP8EWfFheETYGHePF4le5A6mnLYta+ymGwR"
    "AmsjvNlGUYrvH9TCmQ7mqP0xij6/0sHptm9ITqkWKizPCycCv4nRI/dBg1462z00446htRTzthwCLWohVKMCtKXlUNrdnz/dGM9b"
    "221RZ8dGQhlF8F33dvSj4lyYt3M6fxkmj7PvO7Pj+QqomD2ONDdmVWXUnIGGgXl0PT6Gh5+Kx/dXHIQrnT9A0mKh0Ov0cMzykwJJ"
    "Axfu9NoAK9Ya8t8SfRwVUwE7zMPx4og8iCtTZGW5VqFKXwGxqw66MgsoTC0ftjaEYh2IoNe0jFonT8VgMsRD9baoPnE8/7B8TPtX"
    "qWHj9maycw1k9eOV0OKggVtMN0DEq730/GGnMO1XMl/07QWHTo/CGLnpLHxPoN9bTTmW/iNl/3ReVWOIt0d+r4wUJInTvaF5lDVe"
    "4Eckq/KJzh6dxf1tP1OGRig/LZ/DEr+fCFEvh/Gb7gDeH+SHhk+t2X++F5f9TsSIruOgavYONOZJwKtvQbxC3gJnvzSkhw7BxOWO"
    "rCA7ljWFUULiTUWI66chtJyKhsxAF6y+IecUl5tKEu5d1HPzKt1X6RIURg/E/qYdovWwWB51fOi/353CMkePk9OdKjh0wwGuSR2G"
    "/7orxLpbHuyxv4a2bCp26rldUXkfJLltjQFKb5KlfS8ssVi3nd67z8T958ey5wM5HHr8P+7u1YdNKgTsn72DOuNDcPWzIHxyVgNP"
    "XPOlnwl2GFJ8Rgyehfza2gYHfhiGptscOeTYaIyZriU0zO0Ct4g2kj2jysrTRuIbp0nwNcyGAwNW0KpaO+zfkivKqRyhP8/20xU7"
    "A+ywrBS3rY3CXZMvUOQUSZRObCBTXTmc9SeFtZYLHLzkO53NFPD3pRKa/01GTLEaz/vWysLdp5O5OceOlTQ00WqIJAcdmMHrV3jD"
    "pz82bPstkg3hnwdtmEprho7GiNddAFoavGeTLze6GvHL7VZV6cc30JouYyzozhAdXF4KiTmzaOKi3jg3/SJojiaIVVLAbUe8yLyP"
    "K5vd0MUgi70UG3IFbAYtwIKdd2GwgzeuNE7n2tm+UG46mdvKAbcfisW4xQlsenU0Hw0zQaMwhqe7UtDMTxLPNzvDCnGfcPzLAjb2"
    "VsX09fF0IXI81z1iIctoCSlVT4cLKf+4utyUL+kfEPQGhkOf93588PAqWHnOHKP86um1aC48/+SFxx/eg2wjdR5Wl4BqZQXU+Ecf"
    "5bIuiXOC1XDEYn+8aDUZGzq1kMaW0Eg3H0zKsuKkdd8ov3ELWA3vAR/HWfzi9Ecy0l5KE29ZYaFUDi889Y9VTsdoCCWAvHYYGqXM"
    "4MKgCmGRgxL/0LgH6hW6uP2DBGu62aOKiT5n4HBx2Q0n9te8Sk1vFlLfzutwcFUlVXyeLxR+3QnNE/rhsTm1ZGoQwdoFMtw8skpo"
    "DXXBeT4F0HMuCJZWzuWSowsr1YxO0XPYTS02sdhrshmnXpzKJVuvU97QjXD+wwc6d+kBmFy7DrZGf8SSEFNUn3+O+kzKhGGfDwjv"
    "PYP4aeJuujlZAu6ISXjLURU/xWiLDjFa/G3tB5rlMYef9DcEixFaJBuwHxqeLxTU4k0od+k2Wm8dyykeqUg5Aaz9fT7fv6zK1e6O"
    "/I7VcUfISB725gAtskvnfd+D0dKljC6tscCKRXFo0fIe1Ht9I7fChVUXy1SwefZtWFBmiBmbSoWQcQXgqb6a/v4dzIFdN8F2aTbX"
    "TVfFtgmZPNV2Lry/4gIe3eN57UMnWC4lhZPjNgl67wtB/vQj+LVRnTPiA7FreyF9ijWFPaYTuNooG02f7IETS3eLt2b3gTC1+TxO"
    "TZrnyyeh3OJp/Gu+HS8/NgD6j1XEWydssPWLPT4ZLY27/+4iaTVDODlFB61b7FnBexpv3H9M1B91iTLUszlYX14Y3G8RjTJxw8t3"
    "jhFsOgyn4xRgpN4dsj+WJxrkLaOhQTK889VUDvKO4oauvjzC349TXo7khfLO3C7mkpqSDA+lLNY3mMte7xdgXGZvPjQolktlc2H9"
    "klrhfkEErfz0CRyqwrDY1ZfM/HJobPh7pwtf+vCbjwZs+yuCFriVgGpiGo/Rc+CAC4NRq+kEpU/6IvhtjeCmH/cE7+p57NA0gE3n"
    "PBKl+rkKm58gD795RFyxSxnbKx7Ab+WllHfsd+VbdQ3syv1C0rb2XDYsER90A67ZgihIjBb9muM5/vZP2LhODfP1E9DsdDzXG+lg"
    "1JAjlL31OAjqk7DWv4f27c9Ejfw47uXmzmXjh4iHbF7CnJBAXH/HCnXeJeJHq3axrBFpt5UdjF17BRLHTsbrKU4g2+CFDwrNKPuz"
    "PBb3zsGcE/58w+4h/JwzGUu7x6NdPaDW+ibyfoskcTTPqTMtEUNV2mlgwEG4JiGN497a8Lk9AjpMN3Xakz8bdyzxwAr1KCyM0uWh"
    "/qb432UHPC4Rhc90d8Dy/KW0oNMK1EwseLBiNh5Y8xpwwkHilGnYk/kUZr06TuPrgrDiRTENDy6ntuuJXH/+DkidG8cJatHsWJMP"
    "LtVzcbxeGB+Ql0bJNnle+dUeHW6kc9p2bYaxSTh1liZ4r3Pi+C1ZPHWSIyVMkKGG4KXCwOEVYGZixTp/K0jpRSRftM3G0E4tunOl"
    "FL6/biB7CzuWb9HmLvs01qq+AFvLF+AZjSl8PMqUe6dp4upjq0BqbBR+XL6S5H3708SKemqu08LGP0O50ySFBIcDoH7EB21MdfBG"
    "ji8XxDjiAaMBmEFzxTq3Z4LTjvfivJ0RLCVbTvdzfPBFb0/QrJzExcUPBJnV8+FE4FBMVDeE1JZBnLIzEdvza+ju1WbQGH0BKsum"
    "446iPtjRHUWuc6JZeuA+MGlN5/mmUTxKL5nnXh0Ax03748c+wewvX0FViankvmgi6jzdAi2qrrRcdTr65DOEhxfCL/OnUO5zQhij"
    "s0SMa52HCpr94T8tZ7qj7s0W6wdz1bxUXBUZhy3p2exkOp1VLMpAZ4YKH918BEZtVGNjNx9643mW3lZLcHWDIvZ5e4NOT/LF32FD"
    "WdXWE7/OtuIPX2uo5UgqdlyN5s82I7DIyozPJGgLljvmYL6WK0tqZtIY6aVOT5p2gXXREXI72Itr73hjzvMMbpqZgglrrXlOqRyL"
    "lm0gbJBArcmPnM7/SObUv325ZtEArmkch227j4oTP8nikB4v3F8bSOF9AnA9lcPdC9MgtvctMUe7Tax3OkdDopvII+prVY62QDoR"
    "X2mzcyAHes/H0Z1q4PrzCNU6meMX24dVGp2mWHrAlN2Sbbl6VR+ummuPnpl9UFm9kIJ+hmDAQnuUGxVFX3MngoRTGvZyrgW+qMl7"
    "esaDytRxeGZ2nuBesERcP+4XDHWq+ufgy+HXrEw2XieDcopx2HrBEv8a6uLp0Omieu8OkNpbVHWl0Z1THiZw3vxd9DDQDJfEJIvv"
    "DD34yf0EjrKLFPJqerGB4lrINrtPgvw78cQuO97/0pns1yjCi73pQveZCTza3x57ejfAzGpr/rHag+85GXLsAztKONSb8ZM8W5cu"
    "grvPxrBfez8uHemLA0RXPtTelycYTMEV75Rx2ptacXFMIlY4FNG49wjCy4G8+O9hcX10b45UboLRhcO4pcAdT46egBcWymHNdnf8"
    "GHSLqjOieJ3SFJycMBh+58zm2x598dKVUlocH43JQ9Mw3nYqGNV4o0fERnK6+M9dz36AA6odwuvAJL7VvJPkNmfw4OWX6bN/nrgq"
    "eA2l33AXtr9PZJu6KJzR0p+vtvmylG0A/DA4A0WxZbS51BdLXlnyyM+GfKvdAh0CasTu551CqZYcDlg3TpRp9cCS4L5c5XmiSq23"
    "MZuZy3CQfQyse+MN9WpJFOudwSdP1IrGdz+Q15YsfHNGB8pT3fHwk8tw13IKf0jcXvUJZ+Hp1IWC7247LoqQwd/TlDDepB1UNx2E"
    "9CPWqFCiRF65B2jnGk+8PtCXEywS8csRPbb415H/rdHEX/++Rdl4EblEboewBadIscASJZY/oAc/7GBMy1YKrffg16+b6MOLYTgl"
    "qZK2Ru+lNx1j8WejL1LBQDic7sE5G76TlfMAnDgtlXIgCMfNTaVZ//pdcUI+DFrbRJ5eF4Xgqxq4oK0Xh56+T6vMTWlC3Gq61zsc"
    "T5zdCg8k7eF0ZSQm3BhHvU8Q3Cs25s4OE0zvPkPbg61F/Y55vKPahls6dXD532JwXpDFC6Rk8Gt9LmSERmFkRDBes9ChTYM8OOCB"
    "HpVO8aHbux3sPcJ6cWp7ETXZhXH5aAks+fKKKo0rYFrBG+q5Zo6HpGTYzXkMD3qpjBftFDgm34C/eavCFKkZLHXys3B1ewpPPNyP"
    "vmeOIBMXX27r9uPJbiOh95ssnjCuDb5uX0oPGr+Q5udZWLUqmb/2XgQO9Sm87+g8WtzONKdxGrv0qOBnk/4QFj2dN3ol44eJHpx6"
    "M7dKMTyRrV850znplVWf4kfhsrslsMZtG40/MIxVn8Zw7M4zhI/C+NRnfc4L2QlhdwfxSq1c6grNZAdPH6zNM8c/a7x43d8qMN6w"
    "tErynh42ZOhx6M3hrJAUg1mhAzhZV5qWhZvw11HFlJR/iuy3BENyQYJw5PlsVN09GDd7dkGPcQ0VNtykeuXT4p1ttdT2UofPTdTi"
    "1btSaWfFEXr5JBzlBvnD2gABH+ZO4tffY/l/a4fYRQ=="
)), np.float32).reshape((1, 16, 9, 13)).copy()
rois = np.array([[11.479935, 2.057334, 11.479935, 2.057334],
     [5.3384056, 0.6690712, 5.3384056, 5.057975],
     [0.7880238, 1.9762547, 6.9545803, 1.9762547],
     [0.7842797, 0.7048146, 7.157032, 7.834405],
     [10.383016, 5.919227, 10.383016, 5.919227],
     [7.9172387, 2.6941905, 7.9172387, 8.5986805]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}

call = partial(roi_align, pooled_size=[3, 4], spatial_scale=1.0, sample_ratio=-1, aligned=True, layout='NCHW', mode='avg')
result = run(call, inputs, dtype='float32')

seen = result.astype(np.float64)[[5, 5, 5, 0, 0, 0], [15, 15, 14, 2, 2, 3], [1, 1, 2, 2, 2, 2], [0, 1, 0, 1, 0, 1]]  # the worst elements
expected = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
allowed = 7.711e-45  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
