#include "inspector/views/viewport/Meshes.h"

#include <algorithm>
#include <map>

namespace walkerscope::ui {
namespace {

/// Adds a triangle, wound so that its front faces away from `inside`.
void addTriangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, Vec3 inside = {})
{
    const Vec3 corner = mesh.vertices[a].position;
    if (std::min({corner.y, mesh.vertices[b].position.y, mesh.vertices[c].position.y}) == Terrain::missing)
        return;
    const Vec3 normal = (mesh.vertices[b].position - corner).cross(mesh.vertices[c].position - corner);
    if (normal.dot(corner - inside) < 0)
        std::swap(b, c);
    if (normal != Vec3())
        mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

/// Adds a grid of quads. `vertexAt(column, row)` gives each vertex.
template <typename VertexAt>
void addSheet(Mesh& mesh, int columns, int rows, VertexAt vertexAt, Vec3 inside = {})
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column)
            mesh.vertices.push_back(vertexAt(column, row));
    }
    const auto width = static_cast<std::uint32_t>(columns + 1);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::uint32_t corner = first + row * width + column;
            addTriangle(mesh, corner, corner + 1, corner + width + 1, inside);
            addTriangle(mesh, corner, corner + width + 1, corner + width, inside);
        }
    }
}

constexpr int roundSides = 14;
constexpr int cylinderSides = 32; ///< More sides, since a cylinder may be a zone as wide as the view.

Vec3 spoke(int side, int sides = roundSides)
{
    return Quat::about(axisZ, 360.0F * static_cast<float>(side % sides) / static_cast<float>(sides)) * axisX;
}

void addCap(Mesh& mesh, float end, int sides)
{
    addSheet(mesh, sides, 1, [end, sides](int side, int row) {
        return Mesh::Vertex{spoke(side, sides) * (0.5F * row) + axisZ * (end / 2), axisZ * end};
    });
}

/// Returns the triangles of a geodesic unit sphere: each face of an icosahedron is cut into frequency² triangles.
std::vector<std::array<Vec3, 3>> geodesicTriangles(int frequency)
{
    std::vector<Vec3> corners;
    for (const float one : {-1.0F, 1.0F}) {
        for (const float golden : {-std::numbers::phi_v<float>, std::numbers::phi_v<float>})
            corners.insert(corners.end(), {{0, one, golden}, {one, golden, 0}, {golden, 0, one}});
    }
    const auto adjacent = [&](std::size_t a, std::size_t b) { return (corners[a] - corners[b]).length() < 2.1F; };
    std::vector<std::array<Vec3, 3>> triangles;
    for (std::size_t code = 0; code < 12 * 12 * 12; ++code) {
        const std::size_t a = code / 144;
        const std::size_t b = code / 12 % 12;
        const std::size_t c = code % 12;
        if (a >= b || b >= c || !adjacent(a, b) || !adjacent(b, c) || !adjacent(a, c))
            continue;
        const auto at = [&](int i, int j) {
            return (corners[a] * (frequency - i - j) + corners[b] * i + corners[c] * j).normalised();
        };
        for (int i = 0; i < frequency; ++i) {
            for (int j = 0; i + j < frequency; ++j) {
                triangles.push_back({at(i, j), at(i + 1, j), at(i, j + 1)});
                if (i + j + 1 < frequency)
                    triangles.push_back({at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
            }
        }
    }
    return triangles;
}

} // namespace

Mesh meshOf(Primitive primitive)
{
    Mesh mesh;
    switch (primitive) {
    case Primitive::Box:
        for (const Vec3 normal : {axisX, -axisX, axisY, -axisY, axisZ, -axisZ}) {
            const Vec3 across{normal.y, normal.z, normal.x};
            addSheet(mesh, 1, 1, [&](int column, int row) {
                return Mesh::Vertex{normal / 2 + across * (column - 0.5F) + normal.cross(across) * (row - 0.5F),
                                    normal};
            });
        }
        break;
    case Primitive::Cylinder:
        addSheet(mesh, cylinderSides, 1, [](int side, int row) {
            const Vec3 normal = spoke(side, cylinderSides);
            return Mesh::Vertex{normal / 2 + axisZ * (row - 0.5F), normal};
        });
        addCap(mesh, -1, cylinderSides);
        addCap(mesh, 1, cylinderSides);
        break;
    case Primitive::Cone:
        addSheet(mesh, roundSides, 1, [](int side, int row) {
            return Mesh::Vertex{spoke(side) * (0.5F - 0.5F * row) + axisZ * (row - 0.5F),
                                (spoke(side) + axisZ / 2).normalised()};
        });
        addCap(mesh, -1, roundSides);
        break;
    case Primitive::Sphere:
        addSheet(mesh, roundSides, 8, [](int side, int row) {
            const float angle = radians(22.5F * row);
            const Vec3 normal = spoke(side) * (row % 8 == 0 ? 0 : std::sin(angle)) + axisZ * std::cos(angle);
            return Mesh::Vertex{normal / 2, normal};
        });
        break;
    }
    return mesh;
}

Mesh hexagonSphere()
{
    // Each corner of the geodesic triangles becomes a cell, bounded by the middles of the triangles around it.
    std::map<std::array<long, 3>, std::pair<Vec3, std::vector<Vec3>>> cells;
    for (const auto& triangle : geodesicTriangles(6)) {
        for (const Vec3 corner : triangle) {
            auto& [centre, border] =
                cells[{std::lround(corner.x * 997), std::lround(corner.y * 997), std::lround(corner.z * 997)}];
            centre = corner;
            border.push_back((triangle[0] + triangle[1] + triangle[2]).normalised());
        }
    }
    Mesh mesh;
    for (auto& entry : cells) {
        const Vec3 centre = entry.second.first;
        std::vector<Vec3>& border = entry.second.second;
        const Vec3 across = centre.cross(border.front());
        std::ranges::sort(border, {},
                          [&](Vec3 point) { return std::atan2(point.dot(across), point.dot(across.cross(centre))); });
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back({centre / 2, centre, 1});
        for (const Vec3 point : border)
            mesh.vertices.push_back({point / 2, centre, 0});
        for (std::uint32_t i = 0; i < border.size(); ++i)
            addTriangle(mesh, first, first + 1 + i, first + 1 + (i + 1) % border.size());
    }
    return mesh;
}

TerrainPatch TerrainPatch::around(const Terrain& terrain, Vec3 target, float viewDistance)
{
    TerrainPatch patch;
    target = target - terrain.origin.value_or(Vec3());
    while (patch.step < 64 && static_cast<float>(patch.step) * terrain.spacing * 24 < viewDistance)
        patch.step *= 2;
    const std::int64_t hop = 4 * patch.step;
    patch.column = std::llround(target.x / terrain.spacing / static_cast<float>(hop)) * hop;
    patch.row = std::llround(target.z / terrain.spacing / static_cast<float>(hop)) * hop;
    return patch;
}

Vec3 TerrainPatch::origin(const Terrain& terrain) const
{
    return Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * terrain.spacing +
           terrain.origin.value_or(Vec3());
}

Mesh terrainMesh(const Terrain& terrain, const TerrainPatch& patch)
{
    std::vector<std::int64_t> lines{0};
    // Even flat ground needs some vertices, since the fog is computed per vertex.
    for (std::int64_t step = patch.step;
         static_cast<float>(lines.back()) * terrain.spacing < 20'000 && lines.size() < 200;) {
        if (terrain.heights.empty() || std::ssize(lines) > 32)
            step += 1 + step / 2;
        lines.push_back(lines.back() + step);
        lines.insert(lines.begin(), -lines.back());
    }
    Mesh mesh;
    const auto height = [&](std::int64_t column, std::int64_t row) {
        return terrain.heightAtCorner(patch.column + column, patch.row + row);
    };
    const int cells = static_cast<int>(lines.size()) - 1;
    const auto vertexAt = [&](int i, int j) {
        std::int64_t x = lines[i];
        std::int64_t z = lines[j];
        // A terrain with an origin does not repeat, so its mesh ends exactly at its edge.
        if (terrain.origin) {
            x = std::clamp<std::int64_t>(patch.column + x, 0, terrain.side - 1) - patch.column;
            z = std::clamp<std::int64_t>(patch.row + z, 0, std::ssize(terrain.heights) / terrain.side - 1) - patch.row;
        }
        const auto beside = [&](std::int64_t across, std::int64_t ahead) {
            const float other = height(x + across, z + ahead);
            return other == Terrain::missing ? height(x, z) : other;
        };
        const Vec3 normal{beside(-1, 0) - beside(1, 0), 2 * terrain.spacing, beside(0, -1) - beside(0, 1)};
        return Mesh::Vertex{
            {static_cast<float>(x) * terrain.spacing, height(x, z), static_cast<float>(z) * terrain.spacing},
            normal.normalised()};
    };
    addSheet(mesh, cells, cells, vertexAt, axisY * -1e7F);
    return mesh;
}

} // namespace walkerscope::ui
