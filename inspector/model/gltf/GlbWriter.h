#pragma once

#include "inspector/model/gltf/MeshModel.h"

#include <string>

namespace walkerscope::ui {

/// Returns the model as a .glb file. It has only triangles and textures, and so none of the names, paths or hidden
/// nodes of the file that the model came from.
std::string glbOf(const MeshModel& model);

} // namespace walkerscope::ui
