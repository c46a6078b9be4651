"""GDAL finds the same bands, in the same place on the map, in what the library writes."""

import zlib

from support import Files, main, module, np, random_array

gdal = module("osgeo.gdal")
osr = module("osgeo.osr")
gdal.UseExceptions()

NORTH_UP = (500000.0, 30.0, 0.0, 4100000.0, 0.0, -30.0)
TURNED = (500000.0, 30.0, 4.0, 4100000.0, 5.0, -30.0)


def facts(path):
    """Anything that GDAL warns of is among them."""
    warnings = []
    gdal.PushErrorHandler(lambda _level, _code, text: warnings.append(text))
    data = gdal.Open(path)
    bands = [data.GetRasterBand(i + 1) for i in range(data.RasterCount)]
    found = {
        "samples": zlib.crc32(data.ReadAsArray().tobytes()),
        "shape": (data.RasterCount, data.RasterYSize, data.RasterXSize),
        "transform": data.GetGeoTransform(),
        "projection": data.GetProjection(),
        "metadata": data.GetMetadata(),
        "names": [band.GetDescription() for band in bands],
        "nodata": [str(band.GetNoDataValue()) for band in bands],
        "scales": [(band.GetScale(), band.GetOffset(), band.GetUnitType()) for band in bands],
        "colours": [band.GetColorInterpretation() for band in bands],
        "warnings": warnings,
    }
    gdal.PopErrorHandler()
    return found


class Gdal(Files):
    maxDiff = None

    def scene(self, bands, dtype, nodata, transform, options=()):
        array = random_array((bands, 40, 50), dtype)
        kind = gdal.GetDataTypeByName("Byte" if dtype == "uint8" else dtype)
        driver = gdal.GetDriverByName("GTiff")
        data = driver.Create(self.path("scene.tif"), 50, 40, bands, kind, list(options))
        data.SetGeoTransform(transform)
        system = osr.SpatialReference()
        system.ImportFromEPSG(32633)
        data.SetProjection(system.ExportToWkt())
        data.SetMetadataItem("SENSOR", 'a <"b"> & c')
        for i in range(bands):
            band = data.GetRasterBand(i + 1)
            band.WriteArray(array[i])
            band.SetNoDataValue(nodata)
            band.SetDescription(f"B{i} & µ")
            band.SetScale(0.5 + i)
            band.SetOffset(-i)
            band.SetUnitType("K")
        del band, data  # which closes the file
        gdal.Open(self.path("scene.tif"), gdal.GA_Update).BuildOverviews("NEAREST", [2, 4])
        return self.path("scene.tif")

    def test_blocks_that_a_sparse_file_leaves_out_are_nodata(self):
        tiles = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
        cases = [("Int16", -9999, tiles), ("Float32", np.nan, [*tiles, "COMPRESS=DEFLATE"])]
        cases += [
            ("Byte", None, ["BLOCKYSIZE=8"]),
            ("UInt16", 7, ["BLOCKYSIZE=8", "INTERLEAVE=BAND"]),
        ]
        path = self.path("sparse.tif")

        def create(kind, options):
            kind = gdal.GetDataTypeByName(kind)
            driver = gdal.GetDriverByName("GTiff")
            return driver.Create(path, 50, 40, 2, kind, ["SPARSE_OK=YES", *options])

        for kind, nodata, options in cases:
            with self.subTest(kind=kind):
                data = create(kind, options)
                data.SetGeoTransform(NORTH_UP)
                for band in (1, 2) if nodata is not None else ():
                    data.GetRasterBand(band).SetNoDataValue(nodata)
                data.GetRasterBand(1).WriteArray(random_array((8, 16), "uint8"), 16, 16)
                del data
                self.assert_same(self.samples(path), gdal.Open(path).ReadAsArray())
        create("Byte", tiles).FlushCache()  # nothing shows that this one is sparse on purpose
        self.assertIn("tile 0 was never written", self.run_convert(path, "a.npy").stderr)

    def test_the_nodata_of_one_bit_marks_the_same_pixels(self):
        for nodata in [0, 1, 255]:
            data = gdal.GetDriverByName("GTiff").Create(
                self.path("a.tif"), 9, 7, options=["NBITS=1"]
            )
            bits = random_array((7, 9), "uint8") % 2
            data.GetRasterBand(1).WriteArray(bits)
            data.GetRasterBand(1).SetNoDataValue(nodata)
            del data
            copy = gdal.Open(self.convert("a.tif", "copy.tif"))
            self.assert_same(copy.GetRasterBand(1).GetMaskBand().ReadAsArray() > 0, bits != nodata)

    def test_a_scene_comes_back_whole(self):
        cases = [
            (1, "float32", -3.4e38, NORTH_UP, ["TILED=YES", "COMPRESS=DEFLATE"]),
            (3, "uint8", 0, NORTH_UP, ["PHOTOMETRIC=MINISBLACK"]),
            (4, "uint8", 255, NORTH_UP, ["INTERLEAVE=BAND"]),
            (6, "int16", -9999, TURNED, ["ENDIANNESS=BIG", "BIGTIFF=YES"]),
            (5, "float64", np.nan, TURNED, ["INTERLEAVE=BAND", "COMPRESS=LZW"]),
        ]
        for case in cases:
            for options in [[], ["--compress"]]:
                with self.subTest(case=case, options=options):
                    source = self.scene(*case)
                    self.assertEqual(facts(self.convert(source, "a.tif", *options)), facts(source))
                    self.assertEqual(self.notes, "note: thumbnails and overviews are not read\n")

    def test_a_part_stays_where_it_was_on_the_map(self):
        for transform in [NORTH_UP, TURNED]:
            source = self.scene(
                6, "uint16", 7, transform, ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
            )
            ours = self.convert(source, "a.tif", "--region=13,9,20,30", "--channel=4")
            gdal.Translate(self.path("b.tif"), source, srcWin=[13, 9, 20, 30], bandList=[5])
            expected = facts(self.path("b.tif"))
            expected |= {"colours": [gdal.GCI_GrayIndex], "scales": [(4.5, -4, "K")]}
            self.assertEqual(facts(ours), expected)

    def test_the_channels_of_one_page_are_bands(self):
        array = random_array((24, 5, 7), "uint16")
        for layout in ["planar", "interleaved"]:
            found = facts(self.new_image(array, "CYX", "a.tif", f"--layout={layout}"))
            self.assertEqual(
                (found["samples"], found["warnings"]), (zlib.crc32(array.tobytes()), [])
            )

    def test_the_pages_of_a_new_stack_are_subdatasets(self):
        array = random_array((6, 5, 7), "uint16")
        pages = gdal.Open(self.new_image(array, "CYX", "a.tif")).GetSubDatasets()
        self.assert_same(np.stack([gdal.Open(name).ReadAsArray() for name, _ in pages]), array)

    def test_png_and_netpbm(self):
        for name, shape in [("a.pgm", (5, 7)), ("a.ppm", (5, 7, 3)), ("a.png", (5, 7, 3))]:
            for dtype in ["uint8", "uint16"]:
                array = random_array(shape, dtype)
                found = gdal.Open(self.new_image(array, "YXC"[: len(shape)], name)).ReadAsArray()
                self.assert_same(found if found.ndim == 2 else found.transpose(1, 2, 0), array)


if __name__ == "__main__":
    main()
