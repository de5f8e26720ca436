#pragma once

#include "inspector/model/gltf/MeshModel.h"
#include "protocol/codec/toml/ModelReference.h"
#include "recordings/store/Progress.h"

#include <map>

namespace walkerscope::ui {

/// Members of a bundle, by their names.
using ModelMembers = std::map<std::string, std::string>;

/// The models of a game's kinds. They come from a profile that the user gave, or from the contents of a bundle. A
/// recording or a stream cannot name one, so neither can make us read a file.
struct ModelSet {
    std::map<std::string, MeshModelPtr, std::less<>> byKind;
    std::vector<std::string> problems; ///< Why each model that could not be read is left out.

    /// Reads the models of a profile, and those of a bundle for the remaining kinds.
    static ModelSet read(const std::vector<ModelReference>& references, const ModelMembers& bundled,
                         const Progress& progress = {});
    /// Returns the members that store these models in a bundle. Throws Error.
    ModelMembers toMembers() const;
};

/// Returns those of a bundle's members that store models.
ModelMembers modelMembersOf(const std::map<std::string, std::string>& members);

} // namespace walkerscope::ui
