"""An ONNX graph, ready to run on the CPU."""

import numpy as np
import onnxruntime


class Session:
    """Any number of threads may run it at once."""

    def __init__(self, graph: bytes, planned: bool = False, threads: int = 1) -> None:
        """If `planned`, it keeps a plan of its memory for each XOR of its inputs' sizes, of which there must be few."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # Or its threads stay busy after a run.
        # An arena hands one thread's warm buffers to another core, which costs a twentieth under load.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = planned
        options.log_severity_level = 3
        # The fused kernel is ten times slower than the addition and normalisation that it replaces.
        session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self.outputs = [output.name for output in session.get_outputs()]
        self._run = session._sess.run  # The public `run` only adds checks, which cost a twentieth of a decoder's step.

    def run(self, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        results: list[np.ndarray] = self._run(self.outputs, inputs, None)
        return results
