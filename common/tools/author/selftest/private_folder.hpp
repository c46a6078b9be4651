// `selftest --private`: an instructor's own exercises, laid over a copy of the workbook.
#pragma once

#include "workspace.hpp"

namespace runner {

// Makes or updates the copy, and points `options` at it. Returns the IDs of the exercises that have
// a file in the folder.
Words open_private_folder(const fs::path& folder, WorkspaceOptions& options);

}  // namespace runner
