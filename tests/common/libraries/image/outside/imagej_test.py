"""ImageJ, run without a screen, shows the right values and axes for what the library writes."""

import shutil
import subprocess
from pathlib import Path

from support import Files, main, np, random_array, skip

JAR = Path("/usr/share/java/ij.jar")
if not JAR.exists() or not shutil.which("javac"):
    skip(f"there is no {JAR}, or no Java compiler")


class ImageJ(Files):
    maxDiff = None

    def imagej(self, *arguments):
        program = Path(__file__).with_name("ImageJFiles.java")
        options = [
            "-Djava.awt.headless=true",
            f"-Duser.home={self.folder}",
            "-XX:TieredStopAtLevel=1",
        ]
        subprocess.run(["java", *options, "-cp", JAR, program, *arguments], check=True)

    def shown(self, path):
        """After imagej("read", path): the values with the axes TZCYX, and the other facts."""
        lines = Path(path + ".facts").read_text(encoding="utf-8").splitlines()
        facts = dict(line.split("=", 1) for line in lines)
        shape = [int(size) for size in facts["shape"].split()]
        return np.fromfile(path + ".values", ">f4").astype("float32").reshape(shape), facts

    def test_new_images(self):
        shapes = [(1, 1, 6, 7, 9), (1, 1, 4, 7, 9), (1, 1, 3, 7, 9), (1, 1, 24, 3, 5)]
        shapes += [(2, 3, 2, 7, 9), (5, 1, 1, 7, 9), (1, 5, 1, 7, 9), (1, 1, 1, 401, 701)]
        shapes += [(1, 1, 2, 401, 701)]  # whose pages could have several strips
        styles = [[".tif"], [".ome.tif"], [".tif", "--compress"]]
        expected = {}
        for shape in shapes:
            for dtype in ["uint8", "uint16", "int16", "float32"]:
                array = random_array(shape, dtype)
                for suffix, *options in styles:
                    path = self.new_image(array, "TZCYX", f"{len(expected)}{suffix}", *options)
                    expected[path] = array, options
        # Colours: ImageJ packs 8 bits into one number, and gives 16 bits a channel each.
        for shape in [(1, 1, 401, 701, 3), (2, 3, 7, 9, 3)]:
            rgb = random_array(shape, "uint8")
            packed = rgb.astype("uint32") @ [1 << 16, 1 << 8, 1]
            path = self.new_image(rgb, "TZYXC", f"{len(expected)}.tif")
            expected[path] = packed[:, :, None], "RGB"
            rgb = random_array(shape, "uint16")
            path = self.new_image(rgb, "TZYXC", f"{len(expected)}.tif")
            expected[path] = rgb.transpose(0, 1, 4, 2, 3), "RGB"

        self.imagej("read", *expected)
        for path, (array, options) in expected.items():
            with self.subTest(
                path=Path(path).name, shape=array.shape, dtype=array.dtype, options=options
            ):
                self.assert_same(self.shown(path)[0], array.astype("float32"))

    def test_its_own_files_come_back_as_it_saved_them(self):
        self.imagej("make", self.folder)
        sources = sorted(str(path) for path in self.folder.glob("*.tif"))
        self.assertEqual(len(sources), 8)
        copies = {}
        for source in sources:
            copies[self.convert(source, source + ".copy.tif")] = source
            self.assertEqual(self.notes, "")
            self.convert(source, "between.ome.tif", "--compress")
            copies[self.convert("between.ome.tif", source + ".back.tif")] = source
        self.imagej("read", *sources, *copies)

        for copy, source in copies.items():
            with self.subTest(copy=Path(copy).name):
                values, facts = self.shown(copy)
                self.assert_same(values, self.shown(source)[0])
                if facts["info"].startswith("ImageDescription: <?xml"):
                    facts["info"] = "null"  # ImageJ shows the OME-XML where there is no other text
                self.assertEqual(facts, self.shown(source)[1])
        for name, options in [
            ("cells", []),
            ("inverted", []),
            ("signed", []),
            ("density", ["--calibrated"]),
        ]:
            with self.subTest(name=name):
                found = self.samples(f"{name}.tif", *options).astype("float32")
                self.assert_same(found, self.shown(self.path(f"{name}.tif"))[0].squeeze())


if __name__ == "__main__":
    main()
