// What an operation reads beyond the edge of an image or a view.
#pragma once

namespace dmem {

struct Border {
  // The comments show the samples before the row a b c d.
  enum Mode {
    replicate,  // a a a | a b c d
    reflect,    // c b a | a b c d
    mirror,     // d c b | a b c d
    wrap,       // b c d | a b c d
    fill,       // the value given to constant(), or 0
  };

  Border(Mode how) : mode(how) {}
  static Border constant(float sample) {
    Border border(fill);
    border.value = sample;
    return border;
  }

  Mode mode;
  float value = 0;
};

}  // namespace dmem
