#pragma once

#include "protocol/model/Terrain.h"

#include <BulletCollision/CollisionShapes/btConcaveShape.h>

#include <algorithm>

namespace walkerscope::sim {

/// A Terrain as a Bullet shape. Bullet's own heightfield has edges, and ours repeats without end.
class TerrainShape : public btConcaveShape {
public:
    explicit TerrainShape(const Terrain& terrain) : m_terrain(terrain)
    {
        m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE;
        if (!terrain.heights.empty()) {
            m_lowest = std::ranges::min(terrain.heights);
            m_highest = std::ranges::max(terrain.heights);
        }
    }

    /// Visits every cell under the box, so keep rays short.
    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override
    {
        if (low.y() > m_highest || high.y() < m_lowest)
            return;
        const auto cellOf = [this](float coordinate) {
            return static_cast<std::int64_t>(std::floor(coordinate / m_terrain.spacing));
        };
        for (std::int64_t row = cellOf(low.z()); row <= cellOf(high.z()); ++row) {
            for (std::int64_t column = cellOf(low.x()); column <= cellOf(high.x()); ++column) {
                btVector3 triangle[] = {corner(column, row), corner(column + 1, row + 1), corner(column + 1, row)};
                callback->processTriangle(triangle, 0, 0);
                triangle[2] = corner(column, row + 1);
                callback->processTriangle(triangle, 0, 1);
            }
        }
    }

    void getAabb(const btTransform&, btVector3& low, btVector3& high) const override
    {
        low = {-BT_LARGE_FLOAT, m_lowest, -BT_LARGE_FLOAT};
        high = {BT_LARGE_FLOAT, m_highest, BT_LARGE_FLOAT};
    }
    void setLocalScaling(const btVector3&) override {}
    const btVector3& getLocalScaling() const override { return m_scaling; }
    void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Terrain"; }

private:
    btVector3 corner(std::int64_t column, std::int64_t row) const
    {
        return {static_cast<float>(column) * m_terrain.spacing, m_terrain.heightAtCorner(column, row),
                static_cast<float>(row) * m_terrain.spacing};
    }

    const Terrain& m_terrain;
    float m_lowest = 0;
    float m_highest = 0;
    btVector3 m_scaling{1, 1, 1};
};

} // namespace walkerscope::sim
