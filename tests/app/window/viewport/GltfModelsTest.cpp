// Users' own glTF models: reading them, drawing them, refusing bad ones, and keeping them out of what is shared.
#include "inspector/model/gltf/GlbWriter.h"
#include "inspector/model/gltf/GltfReader.h"
#include "inspector/model/gltf/ModelLimits.h"
#include "inspector/model/scene/ModelLibrary.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QDir>
#include <QTest>

#include <random>

namespace walkerscope::test::gltfModelsTest {

using namespace ui;

namespace {

/// A square of 2 m that faces +Z and lies to the model's right, with a collision node and a lower-detail node.
QByteArray panelGltf()
{
    return R"({"asset": {"version": "2.0", "extras": "C:/Users/secret/tank.blend"}, "scenes": [{"nodes": [0, 1, 2]}],
"nodes": [{"name": "Hull_LOD0", "mesh": 0}, {"name": "UCX_Hull", "mesh": 0, "scale": [9, 9, 9]},
          {"name": "Hull_LOD1", "children": [3]}, {"mesh": 0, "translation": [0, 50, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0, 1], "baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}], "images": [{"uri": "skin%20a.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
              {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}], "buffers": [{"uri": "tank.bin", "byteLength": 80}]})";
}

/// Writes models/tank.gltf, whose texture is magenta above and cyan below. Its base colour makes those red and green.
void writePanel(const TestFolder& folder, const QByteArray& gltf = panelGltf())
{
    constexpr std::array<float, 20> corners{-2, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 2, 0, 1, 0, -2, 2, 0, 0, 0};
    QImage skin(8, 8, QImage::Format_RGB32);
    for (int pixel = 0; pixel < 64; ++pixel)
        skin.setPixelColor(pixel % 8, pixel / 8, pixel < 32 ? Qt::magenta : Qt::cyan);
    QDir().mkpath(folder.path("models"));
    QVERIFY(skin.save(folder.path("models/skin a.png")));
    folder.write("models/tank.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
    folder.write("models/tank.gltf", gltf);
}

MeshModel readPanel(const TestFolder& folder, Vec3 scale = {1, 1, 1}, Vec3 rotation = {})
{
    return readGltf({"tank", folder.path("models/tank.gltf").toStdString(), scale, rotation});
}

/// Imports game.wrec, in which c1 has the tank t1 at x = 6 and the server at x = 0, and t2 stands beside it.
void writeGame(const TestFolder& folder, const QByteArray& keys = "model = 'models/tank.gltf'\nscale = 2")
{
    writePanel(folder);
    folder.write("profile.toml", "[[kind]]\nname = 'tank'\nshape = 'box'\nsize = [1, 1.25, 1.5]\n" + keys);
    QByteArray log;
    for (int tick = 0; tick < 10; ++tick) {
        for (const auto& [machine, name, x] : {std::tuple("server", "t1", 0), {"c1", "t1", 6}, {"server", "t2", -7}})
            log += qformat("@WK2 t={} m={} w={} kind=tank body.position=<{},0,0> body.yaw=0\n", 50 * tick, machine,
                           name, x)
                       .toUtf8();
    }
    folder.write("game.log", log);
    const Outcome outcome = folder.run({"import", "game.log", "--profile", "profile.toml", "-o", "game.wrec"});
    QVERIFY2(QFile::exists(folder.path("game.wrec")), qPrintable(outcome.err));
}

Scene firstScene(TestWindow& user)
{
    return user.viewport().scenes().front();
}

bool hasPlainShape(TestWindow& user)
{
    return firstScene(user).models.empty() &&
           std::ranges::count(firstScene(user).shapes, Vec3{1, 1.25F, 1.5F}, &Shape::size) > 0;
}

QColor colourAt(TestWindow& user, Vec3 point)
{
    const QImage picture = user.viewport().grab().toImage();
    return picture.pixelColor((*user.viewport().pixelOf(point) * picture.devicePixelRatio()).toPoint());
}

} // namespace

class GltfModelsTest : public QObject {
    Q_OBJECT

private slots:
    void aModelIsReadIntoOurFrameWithoutItsHiddenNodes()
    {
        const TestFolder folder;
        writePanel(folder);
        const MeshModel model = readPanel(folder);
        QCOMPARE(model.surfaces.size(), 1);
        QCOMPARE(model.surfaces[0].indices.size(), 6);
        QVERIFY(model.low == Vec3() && model.high == (Vec3{2, 2, 0}));
        QVERIFY(model.surfaces[0].vertices[0].normal == axisZ);
        // A quarter turn takes the right side to the back.
        const MeshModel turned = readPanel(folder, {3, 1, 1}, {0, 90, 0});
        QVERIFY((turned.low - Vec3{0, 0, -6}).length() < 1e-4F && (turned.high - Vec3{0, 2, 0}).length() < 1e-4F);

        const MeshModel again = parseGltf(glbOf(model));
        QVERIFY(again.high == model.high && again.surfaces[0].indices == model.surfaces[0].indices);
        QCOMPARE(again.surfaces[0].texture, model.surfaces[0].texture);
    }

    void aBadModelIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& from, const QByteArray& to, const QString& cause) {
            QTest::newRow(name) << from << to << cause;
        };
        row("cut short", "80}]}", "8", "cut short");
        row("parent folder", "tank.bin", "../outside.bin", "outside its folder");
        row("escaped", "tank.bin", "%2E%2E%2Foutside.bin", "outside its folder");
        row("backslash", "tank.bin", R"(..\\outside.bin)", "outside its folder");
        row("absolute", "skin%20a.png", "/outside.png", "outside its folder");
        row("drive", "skin%20a.png", "C:outside.png", "outside its folder");
        row("missing texture", "skin%20a.png", "gone.png", "\"gone.png\" is missing");
        row("not an image", "skin%20a.png", "tank.bin", "not a readable PNG or JPEG");
        row("huge count", R"("count": 4)", R"("count": 4000000000)", "limit of 1000000 triangles");
        row("huge buffer", R"("byteLength": 80})", R"("byteLength": 9000000000})", "limit of 128 MiB");
        row("long accessor", R"("count": 4)", R"("count": 5)", "past the end");
        row("long view", R"("byteLength": 80,)", R"("byteLength": 800,)", "past the end");
        row("no accessor", R"("POSITION": 0)", R"("POSITION": 7)", "does not exist");
        row("no material", R"("material": 0)", R"("material": 3)", "material 3");
        row("cycle", R"("Hull_LOD0",)", R"("Hull", "children": [0],)", "more than one parent");
        row("far vertex", R"("Hull_LOD0",)", R"("Hull", "scale": [1e30, 1, 1],)", "not within");
        row("unknown mode", R"("mode": 6)", R"("mode": 7)", "no visible triangles");
        row("all hidden", "Hull_LOD0", "UBX_Hull", "no visible triangles");
        row("deep", R"("C:/Users/secret/tank.blend")", QByteArray(9999, '[') + QByteArray(9999, ']'),
            "too deeply nested");
        row("version", R"("2.0")", R"("1.0")", "not glTF 2.0");
        row("extension", R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")",
            "KHR_draco");
    }

    void aBadModelIsRefusedWithItsCause()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, cause);
        const TestFolder folder;
        writePanel(folder, panelGltf().replace(from, to));
        folder.write("outside.bin", folder.read("models/tank.bin"));
        const QString error = errorOf([&] { readPanel(folder); });
        QCONTAINS(error, cause);
        QVERIFY(!error.contains(folder.path("")));
    }

    void aLinkOutOfTheFolderIsNotFollowed()
    {
        SKIP_ON_WINDOWS("symbolic links");
        const TestFolder folder;
        writePanel(folder);
        QVERIFY(QFile::rename(folder.path("models/tank.bin"), folder.path("outside.bin")));
        QVERIFY(QFile::link(folder.path("outside.bin"), folder.path("models/tank.bin")));
        QCONTAINS(errorOf([&] { readPanel(folder); }), "outside its folder");
    }

    void aDamagedGlbIsReadOrRefused()
    {
        const TestFolder folder;
        writePanel(folder);
        const std::string whole = glbOf(readPanel(folder));
        for (std::size_t size = 0; size < whole.size(); ++size)
            QCONTAINS(errorOf([&] { parseGltf(whole.substr(0, size)); }), "cut short");
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < 3000; ++round) {
            std::string damaged = whole;
            damaged[random() % damaged.size()] = static_cast<char>(round % 2 == 0 ? '0' + random() % 10 : random());
            try {
                for (const MeshModel::Surface& surface : parseGltf(damaged).surfaces)
                    QVERIFY(std::ranges::max(surface.indices) < surface.vertices.size());
            } catch (const Error&) {
                ++refused;
            }
        }
        QVERIFY(refused > 0);
        // A model from a bundle opens no file.
        QCONTAINS(errorOf([] { parseGltf(panelGltf().toStdString()); }), "must be a single file");
    }

    void aKindIsDrawnPickedAndGhostedWithItsModel()
    {
        TestWindow user;
        writeGame(user.folder());
        user.drop({"game.wrec", "profile.toml"});
        user.settle();
        user.clickRow("sceneList", "t1");
        user.press("5");
        QCOMPARE(firstScene(user).models.size(), 2);
        const QColor above = colourAt(user, {2, 3, 0});
        const QColor below = colourAt(user, {2, 1, 0});
        QVERIFY2(above.red() > 80 && above.green() < 30 && above.blue() < 30, qPrintable(above.name()));
        QVERIFY2(below.green() > 80 && below.red() < 30 && below.blue() < 30, qPrintable(below.name()));
        const double height = user.viewport().pixelOf({2, 0, 0})->y() - user.viewport().pixelOf({2, 4, 0})->y();
        QVERIFY(height > 0.2 * user.viewport().height() && height < 0.7 * user.viewport().height());

        const QColor behindGhost = colourAt(user, {8, 2, 0});
        user.press("2");
        QVERIFY(firstScene(user).models.back().ghost.isValid() && colourAt(user, {8, 2, 0}) != behindGhost);
        user.click(&user.viewport(), user.viewport().pixelOf({-4, 3, 0})->toPoint());
        QCOMPARE(user.session().view().entity, "t2");
    }

    void aBadModelGivesANoticeAndThePlainShapeUntilItIsSavedAgain()
    {
        TestWindow user;
        writeGame(user.folder());
        QFile huge(user.folder().path("models/tank.gltf"));
        QVERIFY(huge.resize(modelLimits::bytes + 1));
        user.drop({"game.wrec", "profile.toml"});
        user.settle();
        QCONTAINS(user.notice(), "over the limit of 128 MiB. The kind \"tank\" has its plain shape.");
        QVERIFY(hasPlainShape(user));
        writePanel(user.folder());
        user.waitUntil("the model is drawn", [&] { return !firstScene(user).models.empty(); });
    }

    void aRecordingNeverNamesAModel()
    {
        TestWindow user;
        writeGame(user.folder());
        QVERIFY(!user.folder().read("game.wrec").contains("tank.gltf"));
        user.open("game.wrec");
        QVERIFY(user.session().models().models().byKind.empty() && hasPlainShape(user));
    }

    void aMistakeInTheProfileKeepsTheKind()
    {
        TestWindow user;
        writeGame(user.folder(), "model = 'models/tank.gltf'\nscale = 0");
        user.drop({"game.wrec", "profile.toml"});
        QCONTAINS(user.notice(), "this model is left out");
        QVERIFY(hasPlainShape(user));
    }

    void aBundleHasModelsOnlyOnRequest()
    {
        TestWindow user;
        const TestFolder& folder = user.folder();
        writeGame(folder);
        const auto membersOf = [&folder](const QString& zip) {
            return modelMembersOf(openDocument(folder.path(zip).toStdString()).bundle->members);
        };
        QCOMPARE(folder.run({"bundle", "game.wrec", "--profile", "profile.toml", "-o", "plain.zip"}).status, 0);
        QVERIFY(membersOf("plain.zip").empty());
        QCONTAINS(folder.run({"bundle", "game.wrec", "--with-models", "-o", "none.zip"}).err, "needs --profile");
        QCOMPARE(
            folder.run({"bundle", "game.wrec", "--profile", "profile.toml", "--with-models", "-o", "full.zip"}).status,
            0);
        QCOMPARE(membersOf("full.zip").size(), 2);
        for (const auto& [name, bytes] : membersOf("full.zip"))
            QVERIFY(!qs(bytes).contains("secret") && !qs(bytes).contains("tank.") && !qs(bytes).contains("skin"));

        QVERIFY(QDir(folder.path("models")).removeRecursively());
        user.open("full.zip");
        QVERIFY(user.session().models().find("tank")->high == (Vec3{4, 4, 0}));
        for (const bool withModels : {false, true}) {
            const QString zip = withModels ? "with.zip" : "without.zip";
            user.press("Ctrl+B");
            if (withModels)
                user.click("withModels", QPoint(8, 8));
            user.fill("file", folder.path(zip));
            user.click("submit");
            user.settle();
            QCOMPARE(membersOf(zip).size(), withModels ? 2 : 0);
        }
        user.open("plain.zip");
        QVERIFY(hasPlainShape(user));
    }
};

WALKERSCOPE_WINDOW_TEST(GltfModelsTest)

} // namespace walkerscope::test::gltfModelsTest

#include "GltfModelsTest.moc"
