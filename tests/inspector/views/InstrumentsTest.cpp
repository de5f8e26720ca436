// Draws every instrument without a display, and checks where its text and its shapes land.
#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/WalkerEvents.h"
#include "recordings/system/System.h"
#include "sim/scenario/BuiltIns.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QGuiApplication>
#include <QPaintEngine>
#include <QPainterPath>
#include <QTest>

namespace walkerscope::test::instrumentsTest {

using namespace ui;

namespace {

constexpr QSize roomy{1180, 400};
constexpr std::array panelSizes{QSize(280, 30),  QSize(330, 200), QSize(330, 720), QSize(560, 300),
                                QSize(790, 250), roomy,           QSize(900, 500), QSize(1900, 960)};

/// A device that keeps no picture. It notes whatever is drawn outside its frame, or is not a vector shape or text.
class Witness : public QPaintDevice, QPaintEngine {
public:
    explicit Witness(QSize size) : QPaintEngine(AllFeatures), m_size(size) {}

    QPaintEngine* paintEngine() const override { return const_cast<Witness*>(this); }

    QStringList faults;

private:
    int metric(PaintDeviceMetric metric) const override
    {
        switch (metric) {
        case PdmWidth: return m_size.width();
        case PdmHeight: return m_size.height();
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
        default: return 96;
        }
    }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState&) override {}
    void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override { faults << "a pixmap is drawn"; }
    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        see(at - QPointF(0, item.ascent()));
        see(at + QPointF(item.width(), item.descent()));
    }
    void drawPath(const QPainterPath& path) override
    {
        for (int index = 0; index < path.elementCount(); ++index)
            see(path.elementAt(index));
    }
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode) override
    {
        for (const QPointF& point : std::span(points, count))
            see(point);
    }
    void see(QPointF point)
    {
        if (std::isnan(point.x() + point.y()) || !QRectF({}, m_size).contains(point))
            faults << qformat("({}, {}) is outside the frame", point.x(), point.y());
    }

    QSize m_size;
};

enum class Cuts { Forbidden, Allowed };

/// A run in a session, with a drawing of each of its instruments.
class Bench {
public:
    explicit Bench(const TestRun& run)
    {
        session.open(run.recording(), {"run"});
        session.setVerdict(run.verdict());
        for (const std::string& name : instrumentNames(session))
            m_drawings[name] = makeInstrument(session, name);
    }

    QString text(const std::string& instrument, QSize size = roomy) { return m_drawings.at(instrument)->text(size); }

    /// Draws every instrument at every size, and adds what is wrong to `faults`.
    void inspect(Cuts cuts)
    {
        for (const auto& [name, drawing] : m_drawings) {
            inspect(*drawing, {InstrumentDrawing::cardWidth, InstrumentDrawing::titleHeight + drawing->bodyHeight()},
                    cuts);
            for (const QSize size : panelSizes)
                inspect(*drawing, size, cuts);
        }
    }

    /// Inspects at the start, the end and some ticks between, in turns of theme, entity and machine.
    void inspectThroughout(Cuts cuts)
    {
        constexpr Tick steps = 6;
        const Recording& recording = session.recording();
        const std::vector<EntityId> entities = pickEntities(recording, {});
        for (Tick step = 0; step <= steps; ++step) {
            m_theme = step % 2 == 0 ? &Theme::dark() : &Theme::light();
            session.selectMachine(static_cast<MachineId>(step % std::ssize(recording.machines())));
            session.seek(recording.ticks().last * step / steps);
            for (const EntityId entity : entities) {
                session.select(entity);
                inspect(cuts);
            }
        }
        for (const analysis::Finding& finding :
             std::span(session.verdict().findings).first(std::min<std::size_t>(4, session.verdict().findings.size()))) {
            session.focusOn(finding);
            for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
                m_theme = theme;
                inspect(cuts);
            }
        }
    }

    Session session;
    std::map<QString, QString> faults; ///< Each fault, with the first place where it was seen.

    QString report() const
    {
        QStringList lines;
        for (const auto& [fault, place] : faults)
            lines << fault + " in " + place;
        return lines.mid(0, 12).join('\n');
    }

private:
    void inspect(InstrumentDrawing& drawing, QSize size, Cuts cuts)
    {
        Witness witness(size);
        QPainter painter(&witness);
        Canvas canvas(painter, *m_theme, m_layouts);
        drawing.draw(canvas, size, {12, 15});
        painter.end();
        QStringList found = witness.faults;
        const std::vector<Canvas::Text>& texts = canvas.texts();
        for (auto text = texts.begin(); text != texts.end(); ++text) {
            if (text->isCut && cuts == Cuts::Forbidden)
                found << '"' + text->text + "\" is cut";
            for (auto other = texts.begin(); other != text; ++other) {
                if (text->bounds.adjusted(0.1, 0.1, -0.1, -0.1).intersects(other->bounds))
                    found << '"' + text->text + "\" overlaps \"" + other->text + '"';
            }
        }
        if (texts.empty())
            found << "nothing is written";
        for (const QString& fault : found)
            faults.try_emplace(fault, qformat("{} at {}x{}, tick {}", drawing.name(), size.width(), size.height(),
                                              session.playhead()));
    }

    std::map<std::string, std::unique_ptr<InstrumentDrawing>> m_drawings;
    Canvas::Layouts m_layouts{Canvas::usualLayoutCount};
    const Theme* m_theme = &Theme::dark();
};

/// Gives a run an instrument with every look of row.
TestRun& withOwnInstrument(TestRun& run)
{
    Declarations& declared = run.header.declarations;
    declared.fields = {{.name = "jump.fuel", .range = std::pair(0.0, 100.0)},
                       {.name = "loadout.weapons", .bits = {{"arms", 2}, {"others", 3}}}};
    declared.cards = {{"Own",
                       "",
                       {"jump.fuel", "jump.phase", "body.parked", "loadout.weapons", "body.velocity",
                        "double=2 * body.height", "nothing"}}};
    return run;
}

/// Replaces every floating-point value, of fields, events and tuning.
void replaceNumbers(TestRun& run, float number, bool inTuning)
{
    for (Frame& frame : run.frames) {
        for (Entity& entity : frame.entities) {
            for (const BuiltinField& field : builtinFields()) {
                if (field.info.type == FieldType::Single && entity.state.knows(field.info.id) && frame.tick % 40 < 30 &&
                    !inTuning)
                    entity.state.set(Field<float>{field.info.id}, number);
            }
        }
        for (Event& event : frame.events) {
            for (std::size_t index = 0; index < event.values.size() && !inTuning; ++index) {
                if (const FieldType type = typeOf(event.values[index].value);
                    type == FieldType::Single || type == FieldType::Real)
                    event.values[index].value = number;
            }
        }
    }
    for (TuningValue& value : run.header.tuning) {
        if (inTuning)
            std::ranges::fill(value.numbers, number);
    }
}

std::unique_ptr<QGuiApplication> startWithoutDisplay(int& argc, char** argv)
{
    if (os::habits().hasDisplayVariable)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    return std::make_unique<QGuiApplication>(argc, argv);
}

} // namespace

class InstrumentsTest : public QObject {
    Q_OBJECT

private slots:
    void noTextIsCutOrOverlaps_data()
    {
        QTest::addColumn<QString>("scenario");
        for (const sim::BuiltInScenario& scenario : sim::builtInScenarios())
            QTest::newRow(std::string(scenario.name).c_str()) << qs(scenario.name);
    }

    void noTextIsCutOrOverlaps()
    {
        QFETCH(QString, scenario);
        TestRun run(scenario.toStdString(), scenario == "sandbox" ? Overrides{"duration=3"} : Overrides());
        Bench bench(withOwnInstrument(run));
        bench.inspectThroughout(Cuts::Forbidden);
        QVERIFY2(bench.faults.empty(), qPrintable(bench.report()));
    }

    void noValueIsDrawnOutsideTheFrame_data()
    {
        QTest::addColumn<float>("number");
        QTest::addColumn<bool>("inTuning");
        for (const float number : {NAN, INFINITY, 1e30F, -1e30F, 0.0F}) {
            QTest::addRow("values %g", number) << number << false;
            // A recording cannot have tuning that is not finite.
            if (std::isfinite(number))
                QTest::addRow("tuning %g", number) << number << true;
        }
    }

    void noValueIsDrawnOutsideTheFrame()
    {
        QFETCH(float, number);
        QFETCH(bool, inTuning);
        TestRun run(R"(duration = 10
client = [{name = "c1"}]
walker = [{name = "atlas", driver = "c1", loadout = [3, 1, 2, 4, 17]}]
action = [{at = 0.2, do = "jump", walker = "atlas"}, {at = 0.4, do = "jump", walker = "atlas"},
          {at = 0.1, do = "beam", from = [0, 5, -100], direction = [0, 0, 1], range = 800, amount = 1000},
          {at = 0.15, do = "charge", walker = "atlas", position = [0, 1, 0], amount = 500},
          {at = 2, do = "destroy", walker = "atlas"}])");
        replaceNumbers(run, number, inTuning);
        Bench bench(withOwnInstrument(run));
        bench.inspectThroughout(Cuts::Allowed);
        QVERIFY2(bench.faults.empty(), qPrintable(bench.report()));
    }

    void aThousandHitsAndTheHighestIndexFit()
    {
        std::string scenario = "duration = 2\nclient = [{name = 'c1'}]\nwalker = [{name = 'atlas'}]\n";
        for (int hit = 0; hit < 1000; ++hit)
            scenario += "[[action]]\nat = 1\ndo = 'charge'\nwalker = 'atlas'\nposition = [9, 1, 0]\namount = 1\n";
        TestRun run(scenario);
        run.alter("server", {30, 120}, [](State& state) {
            state.set(fields::loadout::word, -1);
            state.set(fields::loadout::mounted[0], 31);
        });
        Bench bench(run);
        bench.inspectThroughout(Cuts::Forbidden);
        QVERIFY2(bench.faults.empty(), qPrintable(bench.report()));
        bench.session.selectMachine(0);
        bench.session.seek(70);
        QCONTAINS(bench.text(instruments::shield), "\n1000\n0:01.00\nCharge, explosive");
        QCONTAINS(bench.text(instruments::loadout), "31 no such module");
    }

    void moreRoomShowsMore_data()
    {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<int>("tick");
        QTest::addColumn<QString>("instrument");
        QTest::addColumn<QStringList>("pieces");
        QTest::newRow("loadout") << "mounts-stale" << 120 << instruments::loadout
                                 << QStringList{"Before", "bits 24 to 20", "3 Autocannon", "overloaded: × 0.75",
                                                "Set the left arm to 4"};
        QTest::newRow("spill") << "loadout-spill" << 120 << instruments::loadout
                               << QStringList{"Right arm\nspilled into"};
        QTest::newRow("shield") << "shield-hits" << 200 << instruments::shield
                                << QStringList{"From above", "100 m behind, outside",    "93.5 m of 800 m",
                                               "so a hit",   "placed inside the bubble", "16,960",
                                               "delay"};
        QTest::newRow("jump") << "double-tap" << 300 << instruments::jump
                              << QStringList{"within 0.45 s: a jet", "jet #2 accepted", "Brakes below 14 m",
                                             "Damper limit 3.5 m/s", "Fuel"};
        QTest::newRow("collapse") << "collapse-late" << 500 << instruments::collapse
                                  << QStringList{"stagger, 1 s", "fall, 1.1 s", "not joined", "explosion shown",
                                                 "roll angle"};
    }

    void moreRoomShowsMore()
    {
        QFETCH(QString, scenario);
        QFETCH(int, tick);
        QFETCH(QString, instrument);
        QFETCH(QStringList, pieces);
        Bench bench{TestRun(scenario.toStdString())};
        bench.session.seek(tick);
        for (const QString& piece : pieces) {
            QCONTAINS(bench.text(instrument.toStdString(), {1180, 520}), piece);
            QVERIFY2(!bench.text(instrument.toStdString(), {330, 200}).contains(piece), qPrintable(piece));
        }
    }

    void everyKnownBugIsToldByAnInstrument()
    {
        for (const KnownBug& bug : knownBugs) {
            Bench bench{TestRun(bug.check)};
            const analysis::Finding finding =
                *std::ranges::find(bench.session.verdict().findings, bug.check, &analysis::Finding::check);
            bench.session.focusOn(finding);
            for (const QSize size : {QSize(330, 200), QSize(790, 250)}) {
                QString all;
                for (const std::string& name : instrumentNames(bench.session))
                    all += bench.text(name, size).simplified();
                QCONTAINS(all, qs(finding.message).left(50));
            }
        }
    }

    void aMissingInputIsNamed()
    {
        TestRun run("tour");
        run.asFromAGame().keepFields(
            [](const std::string& name) { return name == "jump.phase" || name == "wreck.state"; });
        run.header.tuning.clear();
        for (Frame& frame : run.frames)
            frame.events.clear();
        Bench bench(run);
        bench.inspectThroughout(Cuts::Forbidden);
        QVERIFY2(bench.faults.empty(), qPrintable(bench.report()));

        QString all;
        bench.session.selectMachine(0);
        bench.session.seek(bench.session.recording().ticks().last);
        for (const EntityId entity : pickEntities(bench.session.recording(), {})) {
            bench.session.select(entity);
            for (const std::string& name : instrumentNames(bench.session))
                all += bench.text(name).simplified();
        }
        for (const char* input :
             {"loadout.word", "shield.points", "shield.radii", "shield.hit", "beam.tested", "body.height",
              "body.velocity.y", "jump.pressed", "jump.accepted", "wreck.stagger", "wreck.detonated"})
            QCONTAINS(all, input);
    }
};

WALKERSCOPE_TEST_IN(InstrumentsTest, startWithoutDisplay(argc, argv))

} // namespace walkerscope::test::instrumentsTest

#include "InstrumentsTest.moc"
