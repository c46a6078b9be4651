// Gives a class that owns an image the views of D_data. The class provides view().
#pragma once

namespace dmem::detail {

template <typename Owner>
class Views {
 public:
  auto window(int x, int y, int w, int h) const { return whole().window(x, y, w, h); }
  auto planes(int first, int count = 1) const { return whole().planes(first, count); }
  auto channel(int c) const { return whole().channel(c); }
  auto slice(int z, int t = 0) const { return whole().slice(z, t); }
  auto frame(int t) const { return whole().frame(t); }

 private:
  auto whole() const { return static_cast<const Owner&>(*this).view(); }
};

}  // namespace dmem::detail
