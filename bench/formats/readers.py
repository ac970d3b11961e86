"""Opens a job's files with h5py and with VTK's own readers, and gives a job what h5py wrote.

python3 -m venv build-peers/env && build-peers/env/bin/pip install h5py vtk
build-peers/env/bin/python bench/formats/readers.py build
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXdmf2 import vtkXdmfReader
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

JOB = """source: k.kw
grid: {{size: {size}, spacing: {spacing}, origin: {origin}}}
fields: {{u: {{from: in.h5}}, v: {{components: 3, from: 'in.h5:group/packed'}}}}
step: [add]
steps: 4
output: {{formats: [h5, vti], every: 2}}
"""


def check(command: Path, folder: Path, axes: int) -> None:
    size, spacing, origin = (
        [5, 4, 3][:axes],
        [0.5, 2, 7][:axes],
        [1234567.125, -3, 9][:axes],
    )
    u = np.arange(np.prod(size), dtype=np.float64).reshape(size[::-1])
    v = np.stack([u, -u, 2 * u], axis=-1)
    with h5py.File(folder / "in.h5", "w") as given:
        given["u"] = u
        given.create_dataset("group/packed", data=v, dtype=">i2", compression="gzip")
    (folder / "k.kw").write_text("KW_CELL void add(kw_cell c, KW_INOUT real *u) { u(0) += 1; }")
    (folder / "job.yaml").write_text(JOB.format(size=size, spacing=spacing, origin=origin))
    run = [str(command), "run", "job.yaml", "--set", "tune=off"]
    subprocess.run(run, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    with h5py.File(folder / "out" / "fields.h5") as written:
        np.testing.assert_array_equal(written["u"], u + 4)
        np.testing.assert_array_equal(written["v"], v)
        np.testing.assert_array_equal(written["u"].attrs["origin"], origin)
        np.testing.assert_array_equal(written["u"].attrs["spacing"], spacing)

    frame, series = vtkXMLImageDataReader(), vtkXdmfReader()
    frame.SetFileName(str(folder / "out" / "u_000004.vti"))
    frame.Update()
    series.SetFileName(str(folder / "out" / "fields.xdmf"))
    for step in (2, 4):
        series.UpdateTimeStep(step)
        values = series.GetOutputDataObject(0).GetPointData()
        np.testing.assert_array_equal(vtk_to_numpy(values.GetArray("u")), u.ravel() + step)
        np.testing.assert_array_equal(vtk_to_numpy(values.GetArray("v")), v.reshape(-1, 3))
    for image in (frame.GetOutput(), series.GetOutputDataObject(0)):
        np.testing.assert_array_equal(image.GetDimensions()[:axes], size)
        np.testing.assert_array_equal(image.GetOrigin()[:axes], origin)
        np.testing.assert_array_equal(image.GetSpacing()[:axes], spacing)
        np.testing.assert_array_equal(
            vtk_to_numpy(image.GetPointData().GetArray("u")), u.ravel() + 4
        )


def main() -> None:
    for axes in (3, 2, 1):
        with tempfile.TemporaryDirectory() as folder:
            check(Path(sys.argv[1]).resolve() / "kernwise", Path(folder), axes)
        print(f"{axes} axes: the values, the origin and the spacing are right")


if __name__ == "__main__":
    main()
