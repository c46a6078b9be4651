#include <demo/demo.hpp>

int main(int argc, char** argv) {
  return demo::run(argc, argv, img::Scene::balloons,
                   [](const img::Image8& picture) { demo::save("copy", picture); });
}
