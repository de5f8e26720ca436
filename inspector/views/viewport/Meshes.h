#pragma once

#include "protocol/model/Header.h"

#include <vector>

namespace walkerscope::ui {

/// A triangle mesh. Front faces are wound clockwise, as is usual in a left-handed world.
struct Mesh {
    struct Vertex {
        Vec3 position;
        Vec3 normal;     ///< For the hexagon grid, the direction of the cell's centre.
        float inset = 0; ///< For the hexagon grid: 1 at a cell's centre, 0 on its border.
    };
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Returns the primitive's mesh, one unit across and centred on the origin.
Mesh meshOf(Primitive primitive);
/// Returns a sphere one unit across, tiled with hexagons and twelve pentagons.
Mesh hexagonSphere();

/// The part of the terrain that a mesh covers. The mesh is reused as long as the patch stays the same.
struct TerrainPatch {
    std::int64_t column = 0; ///< The column of the patch's centre, in cells.
    std::int64_t row = 0;
    std::int64_t step = 1; ///< Cells between its inner vertices.

    static TerrainPatch around(const Terrain& terrain, Vec3 target, float viewDistance);
    Vec3 origin(const Terrain& terrain) const;
    /// Returns the metres between the lines of the grid on the ground.
    float gridSpacing(const Terrain& terrain) const { return terrain.spacing * static_cast<float>(step); }
    bool operator==(const TerrainPatch&) const = default;
};
/// Returns a terrain mesh that is exact near the centre and coarser toward the horizon. Its positions are relative to
/// the patch's origin.
Mesh terrainMesh(const Terrain& terrain, const TerrainPatch& patch);

} // namespace walkerscope::ui
