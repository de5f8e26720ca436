#pragma once

#include <string>
#include <string_view>

namespace walkerscope::ui {

// What must hold before tinygltf parses a file, since it trusts some of a file's sizes and indices.

bool isGlb(std::string_view bytes);
/// Throws Error if the .gltf or .glb file is cut short, past a limit, needs an unsupported extension, or refers to a
/// file outside its folder.
void checkGltf(std::string_view bytes);
/// Throws Error unless the name is relative, and leads to nothing above its folder on any system.
void requireInsideFolder(const std::string& name);
/// Decodes the percent escapes of a URI.
std::string fileNameOfUri(const std::string& uri);

} // namespace walkerscope::ui
