#pragma once

#include "protocol/base/Geometry.h"

#include <QImage>

#include <memory>
#include <vector>

namespace walkerscope::ui {

/// A user's 3D model as plain triangles, in an entity's frame: metres, X right, Y up and Z forward.
struct MeshModel {
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        Vec3 colour{1, 1, 1};      ///< Linear red, green and blue, which multiply the texture.
        std::array<float, 2> uv{}; ///< (0, 0) is the texture's top left corner. The texture repeats.
    };
    /// The triangles that have one material.
    struct Surface {
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> indices; ///< Front faces are wound clockwise.
        QImage texture;                     ///< In sRGB; null for none.
        float alphaCutoff = 0;              ///< Where the texture's alpha is below this, the surface has a hole.
        bool bothSides = false;
    };

    std::vector<Surface> surfaces;
    Vec3 low;  ///< The least corner of the bounding box.
    Vec3 high; ///< The greatest corner of the bounding box.
};

using MeshModelPtr = std::shared_ptr<const MeshModel>;

} // namespace walkerscope::ui
