#pragma once

#include <QVariant>

#include <map>
#include <string>

namespace Qt3DCore {
class QNode;
}

namespace Qt3DRender {
class QMaterial;
class QParameter;
} // namespace Qt3DRender

namespace walkerscope::ui {

/// Makes materials from the shaders of Shaders.h, and holds the uniforms that they all share.
class Materials {
public:
    struct Look {
        const char* shader;
        bool clear = false;
        bool bothSides = false;
        const char* defines = ""; ///< Lines for the preprocessor of both shaders.
    };

    explicit Materials(Qt3DCore::QNode* root);

    Qt3DRender::QMaterial* make(const Look& look, Qt3DCore::QNode* parent) const;
    void setUniform(const std::string& name, const QVariant& value);

private:
    std::map<std::string, Qt3DRender::QParameter*> m_uniforms;
};

} // namespace walkerscope::ui
