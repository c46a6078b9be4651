"""CuPy's and PyTorch's memory in dmem, and dmem's in them."""

import ctypes
import os
import unittest
from ctypes import c_int, c_size_t, c_void_p
from types import SimpleNamespace

import cupy
import torch
from cupyx.scipy import ndimage

library = ctypes.CDLL(os.environ["DMEM_FOR_PYTHON"])
library.median_3x3.argtypes = [c_void_p, c_size_t, c_void_p, c_size_t, c_int, c_int, c_void_p]
library.median_3x3.restype = ctypes.c_bool
library.kept_image.restype = c_void_p


def rows_of(array):
    """The address and the pitch of a two-dimensional array of floats."""
    facts = array.__cuda_array_interface__
    pitch, step = facts["strides"] or (4 * array.shape[1], 4)
    if facts["typestr"] != "<f4" or step != 4 or pitch <= 0:
        raise ValueError("dmem needs float32, with the samples of each row side by side")
    return facts["data"][0], pitch


def median(source, target, stream):
    h, w = source.shape
    if target.shape != source.shape or not library.median_3x3(
        *rows_of(source), *rows_of(target), w, h, stream
    ):
        raise ValueError("the median failed")


class Sharing(unittest.TestCase):
    def test_cupy(self):
        with cupy.cuda.Stream(non_blocking=True):
            image = cupy.random.random((300, 500), dtype=cupy.float32)[10:, 3:-4]
            result = cupy.empty(image.shape, cupy.float32)
            median(image, result, cupy.cuda.get_current_stream().ptr)
            self.assertTrue((result == ndimage.median_filter(image, 3, mode="nearest")).all())
            self.assertRaises(ValueError, median, image.T, result.T, 0)

    def test_torch(self):
        tensor = torch.rand(300, 500, device="cuda")[10:, 3:-4]
        result = torch.empty(tensor.shape, device="cuda")
        median(tensor, result, torch.cuda.current_stream().cuda_stream)
        exact = tensor.unfold(0, 3, 1).unfold(1, 3, 1).flatten(2).median(2).values
        self.assertTrue(torch.equal(result[1:-1, 1:-1], exact))

    def test_both_see_an_image_of_dmems(self):
        w, h, pitch = 101, 7, c_size_t()
        address = library.kept_image(w, h, ctypes.byref(pitch))
        facts = {"shape": (h, w), "strides": (pitch.value, 4), "typestr": "<f4", "version": 3}
        shared = SimpleNamespace(__cuda_array_interface__={**facts, "data": (address, False)})
        array = cupy.asarray(shared)
        tensor = torch.as_tensor(shared, device="cuda")
        self.assertEqual((array.data.ptr, tensor.data_ptr()), (address, address))
        array[...] = cupy.arange(h)[:, None]
        self.assertEqual(tensor[:, -1].tolist(), list(range(h)))
