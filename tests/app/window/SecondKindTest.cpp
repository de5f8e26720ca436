// A kind of entity defined only in this file gets its figure, card, lane, event text and check by registering.

#include "inspector/analysis/text/EventText.h"
#include "inspector/model/scene/FigurePainter.h"
#include "inspector/model/scene/SceneBuilder.h"
#include "inspector/views/KindRegistration.h"
#include "inspector/views/timeline/LanePainter.h"
#include "recordings/store/Writer.h"
#include "tests/support/Main.h"
#include "tests/support/TestRun.h"
#include "tests/support/TestWindow.h"

namespace walkerscope::test::secondKindTest {

namespace {

using namespace ui;

constexpr EventKind slammed{"door.slammed", "force", "Slammed with {force} N"};
constexpr Vec3 doorSize{4, 7, 0.5F};
constexpr EntityId walker = 1;
constexpr EntityId door = 2;
const QColor paint(Qt::magenta);

class DoorPainter : public FigurePainter {
public:
    explicit DoorPainter(Scene& scene) : m_scene(scene) {}

    Caption addEntity(const Frame& /*frame*/, const Entity& entity) override
    {
        const Transform root = stanceOf(entity, *m_scene.terrain).root;
        m_scene.add({Primitive::Box, root * Transform{axisY * 3.5F}, doorSize, paint, Shape::Lamp});
        return {root * (axisY * 8), "shut"};
    }
    void addGhost(const Entity& /*entity*/, const QColor& /*colour*/) override {}
    bool coincide(const Entity& /*a*/, const Entity& /*b*/) const override { return true; }

private:
    Scene& m_scene;
};

class HingeInstrument : public InstrumentDrawing {
public:
    explicit HingeInstrument(const Session& session) : InstrumentDrawing(session, "hinge", "Hinge") {}
    Content content() const override { return Content::Full; }

private:
    QStringList summary() const override { return {qs(state().watches().text("angle")) + "°"}; }
    void drawBody(Canvas& canvas, QRectF area) override { canvas.text(takeTop(area), "oiled", {canvas.theme().text}); }
};

class SlammedHard : public analysis::Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& event) override
    {
        countJudged();
        if (event.values.number(slammed["force"]) > 100)
            report(machine, event, "{entity} was slammed on {machine}.");
        return Answer::Done;
    }
};

KindRegistration doorKind()
{
    const auto paintLane = [](LanePainter& painter, const Lane& lane, const QRectF& area) {
        painter.paintLevel({lane.machine, lane.entity, lane.field->id}, area, 90, paint);
    };
    return {.description = {.name = "door", .events = {slammed}},
            .analysis = {.checks = {{"slammed-hard",
                                     analysis::Severity::Warning,
                                     "",
                                     {"A door was slammed", "", ""},
                                     {slammed},
                                     {},
                                     {},
                                     analysis::makeCheck<SlammedHard>}}},
            .model = {.makePainter = [](const Session&, MachineId,
                                        Scene& scene) { return std::make_unique<DoorPainter>(scene); },
                      .instrumentFor = [](std::string_view) { return "hinge"; }},
            .views = {.instruments = {{"hinge", makeDrawing<HingeInstrument>, "angle", "angle", paintLane}}}};
}

/// A walker and a door. Both slam, and both have a mount that differs from the loadout word.
void openBoth(TestWindow& tester)
{
    Bytes bytes;
    Writer writer(sinkInto(bytes), {.producer = "a game"});
    for (Tick tick = 0; tick <= 120; ++tick) {
        Frame frame{"server", tick, Role::Server};
        frame.entities = {{walker, "atlas"}, {.id = door, .name = "gate", .kind = "door"}};
        for (Entity& entity : frame.entities) {
            entity.state.set(fields::body::position, {10.0F * static_cast<float>(entity.id), 0, 0});
            entity.state.set(fields::loadout::word, 0);
            entity.state.set(fields::loadout::mounted[0], 1);
            entity.state.watches().add("angle", 45);
            if (tick == 60)
                frame.events.push_back({{"server", entity.id},
                                        tick,
                                        std::string(slammed.name),
                                        entity.id,
                                        {},
                                        Values().add("force", 500)});
        }
        writer.add(frame);
    }
    Index index = writer.snapshot();
    tester.session().open(std::make_unique<Recording>(storageOf(bytes), "doors", std::move(index)), {"doors"});
    tester.settle();
}

bool showsPaint(QWidget& widget)
{
    const QImage image = widget.grab().toImage();
    for (int y = 0; y < image.height(); y += 2) {
        for (int x = 0; x < image.width(); x += 2) {
            if (const QColor pixel = image.pixelColor(x, y);
                pixel.red() > 200 && pixel.blue() > 200 && pixel.green() < 60)
                return true;
        }
    }
    return false;
}

} // namespace

class SecondKindTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { registerKind(doorKind()); }

    void eachKindsChecksSeeOnlyItsOwn()
    {
        TestWindow tester;
        openBoth(tester);
        QStringList found;
        for (const analysis::Finding& finding : tester.session().verdict().findings)
            found << text(finding.check + ' ' + finding.entity);
        QCOMPARE(found, QStringList({"mounts-stale atlas", "slammed-hard gate"}));
        QCOMPARE(
            analysis::describe(*tester.session().recording().event({"server", door}), tester.session().header()).title,
            "Slammed with 500 N");
    }

    void itHasAFigure()
    {
        TestWindow tester;
        openBoth(tester);
        tester.session().select(door);
        const Scene scene = describeScene(tester.session(), 0, {800, 600});
        QCOMPARE(std::ranges::count(scene.shapes, doorSize, &Shape::size), 1);
        QCOMPARE(std::ranges::count(scene.labels, QString("gate · shut"), &Label::text), 1);
        QTRY_VERIFY(showsPaint(tester.viewport()));
    }

    void itsFindingBringsItsCardAndLane()
    {
        TestWindow tester;
        openBoth(tester);
        ViewportArea& area = tester.tab().viewportArea();
        QVERIFY(area.card(instruments::loadout)->isVisible() && !area.card("hinge")->isVisible());
        QVERIFY(!showsPaint(tester.tab().timeline()));

        tester.clickRow("findingsList", "slammed-hard");
        QVERIFY(!area.card(instruments::loadout)->isVisible() && area.card("hinge")->isVisible());
        QCOMPARE(tester.card("hinge"), "Hinge\ngate was slammed on server.\n45°\noiled");
        QCONTAINS(tester.laneAt("angle", 30), "server: 45");
        QVERIFY(showsPaint(tester.tab().timeline()));
    }
};

WALKERSCOPE_WINDOW_TEST(SecondKindTest)

} // namespace walkerscope::test::secondKindTest

#include "SecondKindTest.moc"
