#include "inspector/views/viewport/Materials.h"

#include "inspector/views/viewport/Shaders.h"

#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFrontFace>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace walkerscope::ui {
namespace {

using namespace Qt3DRender;

QRenderPass* makePass(const Materials::Look& look)
{
    auto* program = new QShaderProgram;
    const QByteArray start = QByteArray("#version 330 core\n") + look.defines;
    program->setVertexShaderCode(start + vertexShader);
    program->setFragmentShaderCode(start + fragmentPrologue + look.shader);
    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);

    auto* depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::Less);
    pass->addRenderState(depth);
    auto* front = new QFrontFace;
    front->setDirection(QFrontFace::ClockWise);
    pass->addRenderState(front);
    auto* cull = new QCullFace;
    cull->setMode(look.bothSides ? QCullFace::NoCulling : QCullFace::Back);
    pass->addRenderState(cull);
    if (look.clear) {
        auto* blend = new QBlendEquationArguments;
        blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blend->setSourceAlpha(QBlendEquationArguments::Zero);
        blend->setDestinationAlpha(QBlendEquationArguments::One);
        pass->addRenderState(blend);
        pass->addRenderState(new QBlendEquation);
        pass->addRenderState(new QNoDepthMask);
    }
    return pass;
}

} // namespace

Materials::Materials(Qt3DCore::QNode* root)
{
    for (const char* name : {"clipFromEye", "horizon", "sun", "fogDistance"})
        m_uniforms[name] = new QParameter(name, 0.0F, root);
}

QMaterial* Materials::make(const Look& look, Qt3DCore::QNode* parent) const
{
    auto* technique = new QTechnique;
    QGraphicsApiFilter* api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    technique->addRenderPass(makePass(look));
    auto* material = new QMaterial(parent);
    material->setEffect(new QEffect);
    material->effect()->addTechnique(technique);
    for (const auto& uniform : m_uniforms)
        material->addParameter(uniform.second);
    return material;
}

void Materials::setUniform(const std::string& name, const QVariant& value)
{
    m_uniforms.at(name)->setValue(value);
}

} // namespace walkerscope::ui
