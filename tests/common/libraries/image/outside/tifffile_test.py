"""tifffile and NumPy read what the library writes, and the library reads what they write."""

import itertools
from xml.etree import ElementTree

from support import Files, main, module, np, random_array

tifffile = module("tifffile")

TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"]
SIZES = {"T": 2, "Z": 3, "C": 5, "Y": 7, "X": 9}


def array_with(axes, dtype="uint16"):
    return random_array([SIZES[axis] for axis in axes], dtype)


def read(path):
    """The samples, and their axes with a page's samples called channels, in the order TZCYX."""
    with tifffile.TiffFile(path) as file:
        (series,) = file.series
        axes = series.axes.replace("S", "C")
        wanted = "".join(sorted(axes, key="TZCYX".index))
        return series.asarray().transpose([axes.index(axis) for axis in wanted]), wanted


def ome_element(path, name):
    with tifffile.TiffFile(path) as file:
        return ElementTree.fromstring(file.ome_metadata).findall(f".//{{*}}{name}")


class Tifffile(Files):
    def test_new_images_have_their_samples_and_axes(self):
        styles = [["a.tif"], ["a.ome.tif"], ["a.tif", "--compress"], ["a.tif", "--big-tiff"]]
        styles += [["a.tif", "--layout=planar"], ["a.ome.tif", "--layout=interleaved"]]
        shapes = ["YX", "CYX", "ZYX", "TYX", "TCYX", "TZCYX"]
        types = itertools.cycle(TYPES[1:] + TYPES[:2])
        for style, axes, _ in itertools.product(styles, shapes, range(2)):
            array = array_with(axes, next(types))
            with self.subTest(style=style, axes=axes, dtype=array.dtype):
                found, found_axes = read(self.new_image(array, axes, *style))
                self.assertEqual(found_axes, axes)
                self.assert_same(found, array)

    def test_stacks_are_read_whole_and_keep_their_kind(self):
        cases = [("TZCYX", {"imagej": True}), ("TYX", {"imagej": True, "byteorder": ">"})]
        cases += [("CTZYX", {"ome": True}), ("ZCYX", {"ome": True, "compression": "zlib"})]
        cases += [("CZYX", {}), ("TZYX", {}), ("TYX", {"truncate": True})]
        cases += [("ZCYX", {"ome": True, "tile": (16, 16)})]
        for axes, options in cases:
            with self.subTest(axes=axes, options=options):
                source = self.path("source.tif")
                array = array_with(axes)
                tifffile.imwrite(
                    source, array, photometric="minisblack", metadata={"axes": axes}, **options
                )
                expected, expected_axes = read(source)
                self.assert_same(self.samples(source), expected)
                found, found_axes = read(self.convert(source, "copy.tif"))
                self.assertEqual((found_axes, self.notes), (expected_axes, ""))
                self.assert_same(found, expected)
                with tifffile.TiffFile(self.path("copy.tif")) as copy:
                    self.assertEqual(copy.is_ome, "ome" in options)

    def test_rows_and_columns_may_be_any_dimensions_of_the_array(self):
        cases = [("YXC", {}), ("ZYXC", {"compression": "zlib"}), ("XYZ", {}), ("TXY", {})]
        cases += [("YXZ", {"byteorder": ">"}), ("YCXT", {"tile": (16, 16)}), ("XY", {})]
        for axes, options in cases:
            with self.subTest(axes=axes, options=options):
                source = self.path("source.tif")
                options |= {"photometric": "minisblack", "metadata": {"axes": axes}}
                tifffile.imwrite(source, array_with(axes), **options)
                expected, _ = read(source)
                self.assert_same(self.samples(source), expected)
                self.assert_same(self.samples(source, "--region=2,1,3,4"), expected[..., 1:5, 2:5])

    def test_axes_that_cannot_be_followed_are_named(self):
        source = self.path("source.tif")
        tifffile.imwrite(source, array_with("TCYX"))
        self.assertEqual(self.samples(source).shape, (10, 7, 9))
        self.assertIn("2 dimensions of tifffile's array are read as one axis of 10", self.notes)
        tifffile.imwrite(source, array_with("XYZ"), photometric="rgb", metadata={"axes": "XYS"})
        self.assertIn("do not fit its pages", self.run_convert(source, "a.npy").stderr)

    def test_half_floats_and_64_bit_integers_keep_their_values(self):
        values = random_array((3, 70, 90), "int32")
        cases = [(values, "i8"), (values.view("uint32"), "u8")]
        cases += [(random_array(values.shape, "float16").astype("float32"), "f2")]
        for (array, code), order in itertools.product(cases, "<>"):
            with self.subTest(code=code, order=order):
                stored = array.astype(order + code)
                np.save(self.path("c.npy"), stored)
                np.save(self.path("f.npy"), np.asfortranarray(stored))
                tifffile.imwrite(self.path("a.tif"), stored, photometric="minisblack")
                for source in ["c.npy", "f.npy", "a.tif"]:
                    self.assert_same(self.samples(source), array)
        for value, code in [(2**31, "i8"), (-(2**31) - 1, "i8"), (2**32, "u8")]:
            np.save(self.path("a.npy"), np.array([[1, value]], code))
            tifffile.imwrite(self.path("a.tif"), np.array([[1, value]], code))
            for source in ["a.npy", "a.tif"]:
                self.assertIn(f"{value} does not fit", self.run_convert(source, "b.npy").stderr)

    def test_tables_change_no_sample_and_are_written_back(self):
        table = random_array((3, 256), "uint16")
        deep_table = random_array((3, 65536), "uint16")
        cases = [("uint16", "miniswhite", None), ("float32", "miniswhite", None)]
        cases += [("uint8", "palette", table), ("uint16", "palette", deep_table)]
        for dtype, photometric, colormap in cases:
            with self.subTest(dtype=dtype, photometric=photometric):
                array = array_with("YX", dtype)
                tifffile.imwrite(
                    self.path("a.tif"), array, photometric=photometric, colormap=colormap
                )
                self.assert_same(self.samples("a.tif"), array)
                with tifffile.TiffFile(self.convert("a.tif", "b.tif")) as copy:
                    self.assert_same(copy.asarray(), array)
                    self.assertEqual(copy.pages[0].photometric.name.lower(), photometric)
                    np.testing.assert_array_equal(copy.pages[0].colormap, colormap)

    def test_measurements_pass_between_imagej_and_ome(self):
        names = ["DAPI", "α-tubulin <1 & 2>", "c", "d", "e"]
        metadata = {"axes": "TZCYX", "Channel": {"Name": names}, "TimeIncrement": 0.25}
        metadata |= {"PhysicalSizeX": 0.325, "PhysicalSizeY": 0.65, "PhysicalSizeZ": 3.5}
        tifffile.imwrite(self.path("a.ome.tif"), array_with("TZCYX"), metadata=metadata)
        with tifffile.TiffFile(self.convert("a.ome.tif", "b.tif", "--imagej")) as copy:
            self.assertFalse(copy.is_ome)
            found = copy.imagej_metadata
            self.assertEqual(
                [found[key] for key in ["unit", "spacing", "finterval"]], ["micron", 3.5, 0.25]
            )
            self.assertEqual(found["Labels"], names * 6)
            self.assertEqual(copy.pages[0].tags["XResolution"].value, (40, 13))
        back = self.convert("b.tif", "c.ome.tif")
        self.assertEqual(self.notes, "")
        (pixels,) = ome_element(back, "Pixels")
        for key in ["PhysicalSizeX", "PhysicalSizeY", "PhysicalSizeZ", "TimeIncrement"]:
            self.assertEqual(float(pixels.get(key)), metadata[key])
        self.assertEqual([channel.get("Name") for channel in ome_element(back, "Channel")], names)

    def test_a_pyramid_is_one_picture_and_two_images_need_a_choice(self):
        array = random_array((32, 48), "uint16")
        with tifffile.TiffWriter(self.path("pyramid.ome.tif")) as file:
            file.write(array, subifds=1, tile=(16, 16))
            file.write(array[::2, ::2], subfiletype=1, tile=(16, 16))
        self.assert_same(self.samples("pyramid.ome.tif"), array)

        with tifffile.TiffWriter(self.path("two.ome.tif")) as file:
            file.write(array)
            file.write(array_with("CYX"), metadata={"axes": "CYX"})
        self.assertIn("--series=N", self.run_convert("two.ome.tif", "a.tif").stderr)
        self.assert_same(self.samples("two.ome.tif", "--series=1"), array_with("CYX"))

    def test_numpy_arrays_of_any_order_and_byte_order(self):
        orders = itertools.cycle(["CYX", "YXC", "TZCYX", "CZYX", "XYZ"])
        for dtype, byte_order, memory_order in itertools.product(TYPES, "<>", "CF"):
            axes = next(orders)
            with self.subTest(dtype=dtype, byte_order=byte_order, order=memory_order, axes=axes):
                array = array_with(axes, dtype)
                stored = array.astype(array.dtype.newbyteorder(byte_order), order=memory_order)
                np.save(self.path("a.npy"), stored)
                expected = array.transpose([axes.index(axis) for axis in "TZCYX" if axis in axes])
                part = self.samples("a.npy", f"--axes={axes}", "--region=2,1,6,5")
                self.assert_same(part, expected[..., 1:6, 2:8])


if __name__ == "__main__":
    main()
