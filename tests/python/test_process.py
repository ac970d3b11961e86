"""Signals, threads, forks and ranks, each in a program of its own."""

import os
import shutil
import threading
from pathlib import Path

import kernwise as kw
import pytest
from numpy.testing import assert_allclose
from samples import heat, heat_step, heated, noise, periodic

SAMPLES = f"""
        import os, signal, sys, threading
        sys.path.insert(0, {str(Path(__file__).parent)!r})
        from samples import *
"""


@pytest.mark.on("host", "cuda")
def test_ctrl_c_stops_steps_tuning_and_jobs(program):
    """The signal comes from a thread, which can run only if the GIL has been released."""
    output = program(f"""{SAMPLES}
        def interrupted(call, has_begun):
            def send():
                while not has_begun():
                    threading.Event().wait(0.01)
                os.kill(os.getpid(), signal.SIGINT)
            threading.Thread(target=send, daemon=True).start()
            try:
                call()
            except KeyboardInterrupt:
                print("stopped")

        signal.signal(signal.SIGINT, signal.default_int_handler)
        u = periodic(noise())
        step, context = heat_step(u, 1e-6), kw.context()
        interrupted(lambda: step.run(10**12), lambda: context.counters["launches"] > 10)
        again = periodic(noise())
        heat_step(again, 1e-6).run(step.number)
        assert np.allclose(u, again, rtol=1e-12, atol=0)

        open("heat.kw", "w").write(heat.text(u=u, a=0))
        job = dict(source="heat.kw", grid=dict(size=[17, 12], ghost=1), constants=dict(a=0.1),
                   fields=dict(u=dict(levels=2)), step=["heat"], steps=10**9)
        interrupted(lambda: kw.run(job, checkpoint=1000), lambda: os.path.exists("out/checkpoint"))

        context.set(tune="exhaustive")
        large = periodic(noise(600, 600))
        interrupted(lambda: heat(u=large, a=0.1), lambda: context.counters["candidates"])
        context.set(tune="off")
        heat(u=large, a=0.1)
        assert np.allclose(large, heated(noise(600, 600), 1, 0.1))
    """)
    assert output.split() == ["stopped"] * 3


def test_a_forked_child_works_on_host_and_raises_elsewhere(program):
    output = program(f"""{SAMPLES}
        import multiprocessing

        def work(steps):
            try:
                u = periodic(noise(600, 600))
                heat_step(u).run(steps)
                return np.allclose(u, heated(noise(600, 600), steps))
            except kw.Error as error:
                return "spawn" in str(error) and "refused"

        print(work(1))
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(*pool.map(work, [2]), work(3))
    """)
    child = "True" if kw.context().device.backend == "host" else "refused"
    assert output.split() == ["True", child, "True"]


@pytest.mark.on("host", "cuda")
def test_threads_may_share_a_context():
    fields = [periodic(noise()) for _ in range(3)]

    def work(u, a):
        for _ in range(20):
            heat_step(u, a).run(1)
            u.cycle()
            heat(u=u, a=a)

    threads = [threading.Thread(target=work, args=(u, n / 10)) for n, u in enumerate(fields)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for n, u in enumerate(fields):
        assert_allclose(u, heated(noise(), 40, n / 10))


@pytest.mark.on("host", "cuda")
def test_a_grid_is_split_over_a_communicator(program, monkeypatch):
    pytest.importorskip("mpi4py")
    if not (Path(kw.__file__).parent / "lib/libkernwise_mpi.so.0").exists():
        pytest.skip("Kernwise was built without MPI")
    for name in "ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM", "MCA_mpi_yield_when_idle":
        monkeypatch.setitem(os.environ, f"OMPI_{name}", "1")
    output = program(
        f"""{SAMPLES}
        from mpi4py import MPI

        kw.use(comm=MPI.COMM_WORLD)
        u = periodic(noise(), split=(2, 1))
        heat_step(u).run(1100)
        assert np.allclose(u, heated(noise(), 1100))
        rows = MPI.COMM_WORLD.gather(u.grid.own[0].start)
        if kw.context().rank == 0:
            print(rows)
        """,
        *(shutil.which("mpirun"), "-n", "2", "--oversubscribe"),
        *("--mca", "pml", "ob1", "--mca", "btl", "self,vader"),
    )
    assert output.strip() == "[0, 6]"
