#include "private_folder.hpp"

#include <cstdlib>
#include <sys/process.hpp>

#include "json.hpp"

namespace runner {

Words open_private_folder(const fs::path& folder, WorkspaceOptions& options) {
  const Tree tree(options.own_tree);
  const char* python = std::getenv("WORKBOOK_PYTHON");
  const sys::Outcome made = sys::run(sys::Command(
      {python != nullptr ? python : "python3", "-E", "-B",
       tree.source_folder / "common/tools/classroom", "--tree", tree.folder, "overlay", folder},
      sys::Output::capture_stdout));
  if (!made.ok())
    throw std::runtime_error("the exercises in " + folder.string() + " were not tested");
  const Json copy = Json::parse(made.output);
  options.own_tree = copy.at("tree").get<std::string>();
  options.root.clear();
  Tree(options.own_tree).build({"device-probe"});
  return copy.at("exercises").get<Words>();
}

}  // namespace runner
