"""The search on a real Dask cluster of two worker processes, on loopback."""

import os
import socket

import distributed
import pandas as pd
import pytest

from course_lib import workbench

# Dask's own sockets and loops are not always closed in order.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")


def dying_plugin(marker):
    class DieOnThirdFit(distributed.WorkerPlugin):
        fits = 0

        def transition(self, key, start, finish, **_):
            self.fits += finish == "executing" and "score_rows" in str(key)
            if self.fits == 3 and not marker.exists():
                marker.write_text(str(os.getpid()))
                os._exit(1)

    return DieOnThirdFit()


def test_a_cluster_gives_the_local_result_though_a_worker_dies(texts, tmp_path):
    frame, marker = texts(150, noise=0.2), tmp_path / "died"
    local = workbench.compare(frame, n_jobs=1)
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address="127.0.0.1:0",
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        workers = client.run(os.getpid).values()
        client.register_plugin(dying_plugin(marker))
        remote = workbench.compare(frame, scheduler=cluster.scheduler_address)
    assert int(marker.read_text()) in workers
    assert remote.summary == local.summary
    pd.testing.assert_frame_equal(remote.predictions, local.predictions)
    pd.testing.assert_frame_equal(
        *(r.model.predict(frame.text) for r in (remote, local))
    )


def test_a_scheduler_that_does_not_answer_is_a_clear_error(texts, monkeypatch):
    monkeypatch.setattr("course_lib.workbench.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ValueError, match="Cannot reach a Dask scheduler"):
            workbench.compare(texts(30), scheduler=address)
