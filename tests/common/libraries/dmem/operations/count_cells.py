"""The manual's whole program, on a stack whose cells, light and drift are known."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import tifffile

CELLS = [(20, 15, 6), (58, 24, 8), (33, 42, 7), (70, 52, 5)]  # x, y and radius, in label order
DRIFTS = [(0, 0), (3.5, -2)]


class CountCells(unittest.TestCase):
    def test_it_finds_the_cells_where_they_began(self):
        random = np.random.default_rng(1)
        y, x = np.mgrid[:70, :91]
        light = 1 - ((x - 45) ** 2 + (y - 35) ** 2) / 8000
        stack = np.zeros((2, 3, 2, *x.shape))  # frame, slice, channel
        for t, (right, down) in enumerate(DRIFTS):
            for number, (cx, cy, radius) in enumerate(CELLS):
                distance = np.hypot(x - cx - right, y - cy - down)
                stack[t, :, 0] += 2000 * np.clip(radius + 0.5 - distance, 0, 1)
                stack[t, :, 1] += 500 * (number + 1) * (distance < radius + 3)
        stack = random.poisson(stack * light / light.mean() + 100)
        stack[random.random(stack.shape) < 0.002] = 60000

        with tempfile.TemporaryDirectory() as folder:
            paths = [
                Path(folder, n) for n in ("in.ome.tif", "flat.tif", "out.ome.tif", "cells.csv")
            ]
            metadata = {"axes": "TZCYX", "Channel": {"Name": ["DAPI", "GFP"]}}
            tifffile.imwrite(paths[0], stack.astype(np.uint16), metadata=metadata)
            tifffile.imwrite(paths[1], (light * 9000 + 100).astype(np.uint16))
            subprocess.run(
                [Path(os.environ["DMEM_DRIVER"]).with_name("count_cells"), *paths], check=True
            )
            table = np.genfromtxt(paths[3], delimiter=",", names=True)
            with tifffile.TiffFile(paths[2]) as written:
                self.assertIn("GFP", written.ome_metadata)
                self.assertEqual(written.series[0].shape, stack.shape)
                self.assertLess(written.asarray().max(), 3000)

        self.assertEqual(len(table), 2 * 2 * len(CELLS))
        cx, cy, radius = np.tile(CELLS, (4, 1)).T
        np.testing.assert_allclose([table["x"], table["y"]], [cx, cy], atol=0.3)
        np.testing.assert_allclose(table["area"], np.pi * radius**2, rtol=0.2)
        green = table[table["channel"] == 1]
        np.testing.assert_allclose(green["mean"], 500 * green["cell"], rtol=0.02)
