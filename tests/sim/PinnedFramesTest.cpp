// Every built-in scenario gives the same frames as when it was pinned. After a deliberate change to the rules,
// WALKERSCOPE_PIN=1 rewrites the pins.

#include "inspector/analysis/questions/Traffic.h"
#include "protocol/model/FieldTable.h"
#include "sim/scenario/BuiltIns.h"
#include "sim/scenario/ScenarioText.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/support/Main.h"

#include <QCryptographicHash>
#include <QFile>
#include <QTest>

#include <cmath>

namespace walkerscope::test::pinnedFramesTest {

namespace {

/// Hashes frames, except for link traffic counters. It hashes values, never a struct's bytes, so the hash is stable
/// across compilers and layout changes.
class FrameHash {
public:
    enum Floats { WithFloats, WithoutFloats };
    explicit FrameHash(Floats floats) : m_floats(floats) {}

    void add(const Frame& frame)
    {
        addAll(frame.machine, frame.tick, frame.role, frame.state);
        for (const Entity& walker : frame.entities)
            addAll(walker.id, walker.name, walker.team, walker.state);
        for (const Event& event : frame.events) {
            addAll(event.id.text(), event.tick, event.kind, event.entity, event.cause.text());
            for (const auto& [name, value] : event.values) {
                if (name == "lost" || name == "waitedTicks")
                    continue;
                add(name);
                std::visit([this](const auto& held) { add(held); }, value);
            }
        }
        for (const Projectile& shot : frame.projectiles)
            addAll(shot.id, shot.shooter, shot.rocket, shot.position, shot.velocity);
        for (const Beam& beam : frame.beams)
            addAll(beam.shooter, beam.target, beam.stop, beam.origin, beam.end, beam.distance, beam.firedTick);
    }
    QString text() const { return QString::number(m_hash, 16).rightJustified(16, '0'); }

private:
    template <typename... Parts>
    void addAll(const Parts&... parts)
    {
        (add(parts), ...);
    }
    template <typename Number>
    void add(Number number)
    {
        if (!std::is_floating_point_v<Number> || m_floats == WithFloats)
            m_hash = std::rotl(m_hash ^ toBits(number), 23) * 0x9E3779B97F4A7C15U + 1;
    }
    void add(Vec3 vector) { addAll(vector.x, vector.y, vector.z); }
    void add(const std::string& text)
    {
        for (const char letter : text)
            add(static_cast<unsigned char>(letter));
        add(text.size());
    }
    void add(const State& state)
    {
        for (const auto& [field, layout] : builtinFields()) {
            if (!state.knows(field.id) || analysis::isTrafficCounter(field.name) ||
                (field.type == FieldType::Single && m_floats == WithoutFloats))
                continue;
            add(state.bits(field.id));
            if (field.type == FieldType::Text)
                add(state.text(layout.textSlot));
        }
    }

    Floats m_floats;
    std::uint64_t m_hash = 0;
};

QString hashOf(const sim::BuiltInScenario& builtIn, const std::string& rules, FrameHash::Floats floats)
{
    // Only the sandbox is longer, and in it nothing happens until someone drives.
    constexpr Tick longest = 5 * 60 * 60;
    FrameHash hash(floats);
    sim::WalkerSimulation simulation(sim::parseWalkerScenario(builtIn.text, "pinned", {"rules=" + rules}));
    for (;; simulation.step()) {
        for (const Frame& frame : simulation.frames())
            hash.add(frame);
        if (simulation.finished() || simulation.tick() == longest)
            return hash.text();
    }
}

/// A line for each scenario under each set of rules.
QStringList hashes(FrameHash::Floats floats)
{
    QStringList lines;
    for (const sim::BuiltInScenario& builtIn : sim::builtInScenarios()) {
        for (const std::string rules : {"published", "hardened"})
            lines << hashOf(builtIn, rules, floats) +
                         QString::fromStdString(' ' + rules + ' ' + std::string(builtIn.name));
    }
    return lines;
}

QString pinFile(const QString& name)
{
    return WALKERSCOPE_SOURCE_DIR "/tests/sim/pins/" + name + ".txt";
}

void compareWithPins(const QString& name, FrameHash::Floats floats)
{
    const QStringList lines = hashes(floats);
    QFile file(pinFile(name));
    if (qEnvironmentVariableIsSet("WALKERSCOPE_PIN") && file.open(QFile::WriteOnly)) {
        file.write(lines.join('\n').toUtf8() + '\n');
        file.close();
    }
    QVERIFY(file.open(QFile::ReadOnly | QFile::Text));
    QCOMPARE(lines, QString(file.readAll()).trimmed().split('\n'));
}

} // namespace

class PinnedFramesTest : public QObject {
    Q_OBJECT

private slots:
    void allButTheFloatsIsAsPinned() { compareWithPins("without-floats", FrameHash::WithoutFloats); }

    void everyBitIsAsPinned()
    {
        if (QSysInfo::buildCpuArchitecture() != "x86_64")
            QSKIP("On other processors, Bullet may be built with fused multiply-add.");
        compareWithPins("with-floats", FrameHash::WithFloats);
    }
};

WALKERSCOPE_TEST(PinnedFramesTest)

} // namespace walkerscope::test::pinnedFramesTest

#include "PinnedFramesTest.moc"
