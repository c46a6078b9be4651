// `make FOLDER` saves images with ImageJ. `read FILE...` opens each, and writes what ImageJ shows
// beside it: FILE.values has the calibrated values as big-endian floats, and FILE.facts the rest.
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Random;

public class ImageJFiles {
  public static void main(String[] arguments) throws IOException {
    if (arguments[0].equals("make")) {
      make(arguments[1] + "/");
    } else {
      for (int i = 1; i < arguments.length; ++i) read(arguments[i]);
    }
    System.exit(0);
  }

  static ImagePlus noise(int bits, int channels, int slices, int frames) {
    ImageStack stack = ImageStack.create(9, 7, channels * slices * frames, bits);
    Random random = new Random(bits);
    for (int plane = 1; plane <= stack.size(); ++plane) {
      ImageProcessor pixels = stack.getProcessor(plane);
      for (int i = 0; i < 9 * 7; ++i) {
        if (bits == 32) pixels.setf(i, random.nextFloat() * 100);
        else pixels.set(i, random.nextInt(1 << bits));
      }
    }
    ImagePlus image = new ImagePlus("noise", stack);
    image.setDimensions(channels, slices, frames);
    return image;
  }

  static void save(ImagePlus image, String path) {
    new FileSaver(image).saveAsTiff(path);
  }

  static void make(String folder) {
    CompositeImage cells = new CompositeImage(noise(16, 2, 3, 2), IJ.COMPOSITE);
    for (int c = 1; c <= 2; ++c) {
      LUT table = LUT.createLutFromColor(c == 1 ? Color.cyan : Color.magenta);
      table.min = 100 * c;
      table.max = 40000;
      cells.setChannelLut(table, c);
    }
    for (int i = 1; i <= 12; ++i) cells.getStack().setSliceLabel(i % 2 == 1 ? "DAPI" : "\u03b1", i);
    Calibration calibration = cells.getCalibration();
    calibration.setUnit("um");
    calibration.pixelWidth = 0.25;
    calibration.pixelHeight = 0.5;
    calibration.pixelDepth = 3.5;
    calibration.frameInterval = 40;
    calibration.setTimeUnit("ms");
    calibration.xOrigin = 4;
    cells.setProperty("Info", "Objective = 63x\nStain = two");
    save(cells, folder + "cells.tif");

    ImagePlus inverted = noise(16, 1, 1, 1);
    inverted.getProcessor().invertLut();
    save(inverted, folder + "inverted.tif");
    for (int bits : new int[] {8, 16, 32}) {
      ImagePlus green = noise(bits, 1, 3, 1);
      green.getProcessor().setColorModel(LUT.createLutFromColor(Color.green));
      green.getStack().setColorModel(LUT.createLutFromColor(Color.green));
      green.getStack().setSliceLabel("the middle", 2);
      green.getCalibration().setUnit("1/nm");
      green.getCalibration().pixelWidth = 0.125;
      save(green, folder + "green" + bits + ".tif");
    }
    ImagePlus signed = noise(16, 1, 1, 1);
    signed.getCalibration().setSigned16BitCalibration();
    save(signed, folder + "signed.tif");
    ImagePlus density = noise(8, 1, 1, 1);
    density.getCalibration().setFunction(Calibration.POLY2, new double[] {1, 0.5, 0.25}, "OD");
    save(density, folder + "density.tif");
    save(noise(24, 1, 2, 3), folder + "film.tif");
  }

  static void read(String path) throws IOException {
    ImagePlus image = new Opener().openImage(path);
    if (image == null) throw new IOException("ImageJ cannot open " + path);
    Calibration calibration = image.getCalibration();
    ImageStack stack = image.getStack();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(path + ".values")))) {
      for (int plane = 1; plane <= stack.size(); ++plane) {
        ImageProcessor pixels = stack.getProcessor(plane);
        for (int i = 0; i < pixels.getPixelCount(); ++i) {
          if (image.getBitDepth() == 24) out.writeFloat(pixels.get(i) & 0xffffff);
          else if (image.getBitDepth() == 32) out.writeFloat(pixels.getf(i));
          else out.writeFloat((float) calibration.getCValue(pixels.get(i)));
        }
      }
    }
    try (PrintWriter out = new PrintWriter(path + ".facts", "UTF-8")) {
      out.printf("shape=%d %d %d %d %d%n", image.getNFrames(), image.getNSlices(),
          image.getNChannels(), image.getHeight(), image.getWidth());
      out.println("bits=" + image.getBitDepth());
      out.println("voxel=" + (float) calibration.pixelWidth + " " + (float) calibration.pixelHeight
          + " " + calibration.pixelDepth + " " + calibration.getUnit().replace("micron", "\u00b5m"));
      out.println("time=" + calibration.frameInterval + " " + calibration.getTimeUnit());
      out.println("origin=" + calibration.xOrigin);
      out.println("unit=" + calibration.getValueUnit());
      out.println("info=" + String.valueOf(image.getProperty("Info")).replace('\n', '|'));
      String[] labels = new String[stack.size()];
      for (int i = 0; i < labels.length; ++i) labels[i] = stack.getSliceLabel(i + 1);
      // A single image is labelled with its file name.
      if (labels.length > 1) out.println("labels=" + Arrays.toString(labels));
      LUT[] tables = image.getLuts();
      for (int c = 0; c < tables.length; ++c) {
        out.println("table" + c + "=" + Arrays.hashCode(tables[c].getBytes()) + " " + tables[c].min
            + " " + tables[c].max);
      }
    }
  }
}
