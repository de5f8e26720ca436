#pragma once

#include "inspector/model/gltf/MeshModel.h"
#include "protocol/codec/toml/ModelReference.h"
#include "recordings/store/Progress.h"

namespace walkerscope::ui {

// Reads the default scene of a glTF 2.0 file, in its rest pose, without its collision and lower-detail nodes. Both
// functions throw Error with a cause that names no folder.

/// Reads a .gltf or .glb file, and the files in its folder that it uses.
MeshModel readGltf(const ModelReference& reference, const Progress& progress = {});
/// Reads a model that is a single file, and opens no other.
MeshModel parseGltf(const std::string& bytes, const Progress& progress = {});

} // namespace walkerscope::ui
