// However a value is recorded, every view must show that same value.

#include "protocol/codec/toml/Profile.h"
#include "protocol/sdk/GamePublisher.h"
#include "protocol/sdk/walkerscope.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QDir>
#include <QJsonArray>
#include <QTextDocumentFragment>

namespace walkerscope::test::everyViewAgreesTest {
namespace {

constexpr Tick changeTick = 60;
constexpr Tick lastTick = 120;
constexpr const char* anyPort = "tcp://127.0.0.1:*";

/// One value as a game gives it, and as every view must show it.
struct Reading {
    Value given;
    QString shown;
};

/// A watch of the entity "thing", which changes once.
struct Watch {
    std::string name;
    Reading before;
    Reading after;
    const char* scriptType = nullptr; ///< Null if a script's member cannot hold both values.

    const Reading& at(Tick tick) const { return tick < changeTick ? before : after; }
};

const std::vector<Watch> watches{
    {"lit", {false, "false"}, {true, "true"}, "bool"},
    {"ammo", {std::int64_t{-7}, "-7"}, {std::int64_t{2147483647}, "2147483647"}, "int"},
    {"serial", {std::int64_t{1}, "1"}, {std::int64_t{9007199254740993}, "9007199254740993"}},
    {"heat", {0.25, "0.25"}, {-1.5, "-1.5"}, "float"},
    {"label", {std::string("idle"), "idle"}, {std::string("Zoë <b>"), "Zoë <b>"}, "string"},
    {"role", {std::int64_t{1}, "chases"}, {std::int64_t{2}, "rests"}, "Role"},
    {"hp", {std::int64_t{100}, "100"}, {std::string("n/a"), "n/a"}},
    {"target", {std::string("none"), "none"}, {std::int64_t{17}, "17"}},
};

/// The State panel pads a number to a fixed count of decimals.
QString withoutTrailingZeros(QString cell)
{
    return cell.contains('.') ? cell.remove(QRegularExpression(R"(\.?0*$)")) : cell;
}

QByteArray profileFor(const QStringList& rows)
{
    return "[[field]]\nname = 'role'\nnames = ['covers', 'chases', 'rests']\n[[card]]\ntitle = 'All'\nkind = 'box'\n"
           "rows = ['" +
           rows.join("', '").toUtf8() + "']\n";
}

/// Writes NAME.wrec. If `steady` is set, no value changes during the run.
using WayIn = void (*)(const TestFolder& folder, const QString& name, bool steady);

void require(const Outcome& outcome)
{
    if (outcome.status != 0)
        throw Error(outcome.err.toStdString());
}

void fromLogs(const TestFolder& folder, const QString& name, bool steady)
{
    QString log;
    for (Tick tick = 0; tick <= lastTick; tick += 6) {
        log += QString("@WK2 t=%1 m=server w=thing kind=box").arg(tick * 1000 / 60);
        for (const Watch& watch : watches) {
            const QString value = text(toText(watch.at(steady ? 0 : tick).given));
            log += ' ' + text(watch.name) + '=' + (value.contains(' ') ? '"' + value + '"' : value);
        }
        log += '\n';
    }
    folder.write("server.log", log.toUtf8());
    require(folder.run({"import", "server.log", "--profile", "profile.toml", "-o", name}));
}

void fromCpp(const TestFolder& folder, const QString& name, bool steady)
{
    GamePublisher game({.address = anyPort, .profile = folder.path("profile.toml").toStdString()});
    for (Tick tick = 0; tick <= lastTick; ++tick) {
        for (const Watch& watch : watches)
            std::visit([&](const auto& value) { game.entity(1, "thing", "box").watch(watch.name, value); },
                       watch.at(steady ? 0 : tick).given);
        game.publish(tick);
    }
    game.end();
    require(folder.run({"record", text(game.address()), "-o", name}));
}

void fromC(const TestFolder& folder, const QString& name, bool steady)
{
    const std::string profile = folder.path("profile.toml").toStdString();
    const wks_options options{.address = anyPort, .profile = profile.c_str()};
    const std::unique_ptr<wks_publisher, decltype(&wks_close)> game(wks_open(&options), wks_close);
    wks_entity(game.get(), 1, "thing", "box", nullptr, 0);
    for (Tick tick = 0; tick <= lastTick; ++tick) {
        for (const Watch& watch : watches) {
            const Value& value = watch.at(steady ? 0 : tick).given;
            if (const auto* flag = std::get_if<bool>(&value))
                wks_set_bool(game.get(), 1, watch.name.c_str(), *flag ? 1 : 0);
            else if (const auto* whole = std::get_if<std::int64_t>(&value))
                wks_set_int(game.get(), 1, watch.name.c_str(), *whole);
            else if (const auto* real = std::get_if<double>(&value))
                wks_set_float(game.get(), 1, watch.name.c_str(), *real);
            else
                wks_set_text(game.get(), 1, watch.name.c_str(), toText(value).c_str());
        }
        wks_publish(game.get(), tick);
    }
    wks_end(game.get());
    require(folder.run({"record", wks_address(game.get()), "-o", name}));
}

void fromTheWire(const TestFolder& folder, const QString& name, bool steady)
{
    Header header{.producer = "a game"};
    readProfile(folder.path("profile.toml").toStdString()).applyTo(header);
    Publisher publisher({.address = anyPort});
    publisher.beginRun(header);
    for (Tick tick = 0; tick <= lastTick; ++tick) {
        Frame frame{"server", tick, Role::Server};
        Entity& thing = frame.entities.emplace_back(Entity{.id = 1, .name = "thing", .kind = "box"});
        for (const Watch& watch : watches) {
            const Value& value = watch.at(steady ? 0 : tick).given;
            const auto* real = std::get_if<double>(&value);
            thing.state.watches().add(watch.name, real ? Value(static_cast<float>(*real)) : value);
        }
        publisher.publish(frame);
    }
    publisher.setState(RunState::Ended);
    require(folder.run({"record", text(publisher.address()), "-o", name}));
}

void fromScripts(const TestFolder& folder, const QString& name, bool steady)
{
    QString members;
    QString changes;
    for (const Watch& watch : watches) {
        const auto literal = [](const Reading& reading) {
            return typeOf(reading.given) == FieldType::Text ? '"' + reading.shown + '"' : text(toText(reading.given));
        };
        if (!watch.scriptType)
            continue;
        members += QString("%1 %2 = %3;\n").arg(watch.scriptType, text(watch.name), literal(watch.before));
        changes += QString("%1 = %2;\n").arg(text(watch.name), literal(steady ? watch.before : watch.after));
    }
    folder.write("Thing.c", ("enum Role { covers, chases, rests }\nclass Thing : ScriptComponent {\n" + members +
                             "void Change() {\n" + changes + "}\n}\n")
                                .toUtf8());
    folder.write("thing.toml", "duration = 2\nscript.mods = ['Thing.c']\n"
                               "entity = [{name = 'thing', kind = 'box', components = ['Thing']}]\n"
                               "action = [{at = 1, do = 'call', method = 'Thing.Change'}]\n" +
                                   folder.read("profile.toml"));
    require(folder.run({"run", "thing.toml", "-o", name}));
}

/// Returns the text of a key's value in one line of JSON, without quotes. Qt's parser would round a large integer.
QString jsonValue(const QByteArray& json, const QString& key)
{
    const QRegularExpression pattern('"' + QRegularExpression::escape(key) + "\": ?(?|\"([^\"]*)\"|([^,}\\s]+))");
    return pattern.match(QString::fromUtf8(json)).captured(1);
}

QString asLiteral(const Reading& reading)
{
    return typeOf(reading.given) == FieldType::Text ? '"' + reading.shown + '"' : reading.shown;
}

/// Compares the commands' output on x.wrec with what the field must show at the tick.
void compareCommands(const TestFolder& folder, const QString& entity, const QString& field, Tick tick,
                     const Reading& reading)
{
    const QStringList where{
        "--from", QString::number(tick), "--to", QString::number(tick), "--machine", "server", "--entity", entity};
    const QByteArray row = folder.run(QStringList{"export", "x.wrec", "--column", "copy=" + field} + where).out;
    QCOMPARE(jsonValue(row, field), reading.shown);
    QCOMPARE(jsonValue(row, "copy"), reading.shown);
    const QString condition = QString("known(%1) and %1 == %2").arg(field, asLiteral(reading));
    const Outcome found = folder.run(QStringList{"find", "x.wrec", condition} + where);
    QVERIFY2(found.status == 0, qPrintable(condition + ": " + found.err));
}

/// Returns the server's cell for the field in the table of report.html.
QString inReport(const QByteArray& zip, const QString& field)
{
    const QString html = text(unzipped(zip).members.at(members::htmlReport));
    const QRegularExpression row("<tr[^>]*><td>" + QRegularExpression::escape(field) +
                                 "(?: <[^/]*/[^>]*>)?</td><td[^>]*>([^<]*)<");
    return html.count(row) == 1 ? QTextDocumentFragment::fromHtml(row.match(html).captured(1)).toPlainText()
                                : QString("%1 rows").arg(html.count(row));
}

} // namespace

class EveryViewAgreesTest : public QObject {
    Q_OBJECT

private slots:
    void aGamesOwnValues_data()
    {
        QTest::addColumn<void*>("wayIn");
        for (const auto& [name, wayIn] : std::initializer_list<std::pair<const char*, WayIn>>{
                 {"logs", fromLogs}, {"C++", fromCpp}, {"C", fromC}, {"wire", fromTheWire}, {"scripts", fromScripts}})
            QTest::newRow(name) << reinterpret_cast<void*>(wayIn);
    }

    void aGamesOwnValues()
    {
        QFETCH(void*, wayIn);
        const bool isScripted = QTest::currentDataTag() == QByteArray("scripts");
        std::map<QString, Watch> fields;
        QStringList names;
        for (const Watch& watch : watches) {
            if (!isScripted || watch.scriptType)
                fields.emplace(names.emplace_back((isScripted ? "Thing." : "") + text(watch.name)), watch);
        }
        TestWindow user({1900, 1150});
        const TestFolder& folder = user.folder();
        folder.write("profile.toml", profileFor(names));
        reinterpret_cast<WayIn>(wayIn)(folder, "x.wrec", false);
        reinterpret_cast<WayIn>(wayIn)(folder, "steady.wrec", true);
        const QByteArray differences = folder.run({"diff", "steady.wrec", "x.wrec", "--json"}).out.simplified();
        user.open("x.wrec");
        user.session().select(user.session().recording().findEntity("thing")->id);

        for (const Tick tick : {changeTick / 2, changeTick * 3 / 2}) {
            user.goTo(tick);
            const QString at = QString::number(tick);
            require(folder.run({"bundle", "x.wrec", "--from", at, "--to", at, "-o", "x.zip"}));
            for (const auto& [field, watch] : fields) {
                const QString shown = watch.at(tick).shown;
                QCOMPARE(withoutTrailingZeros(user.cells(field).front()), shown);
                QCONTAINS(user.card("card:box:All").simplified(), field + ' ' + shown);
                QCONTAINS(user.laneAt(field, tick), "server: " + shown);
                user.plot(field);
                QCONTAINS(user.laneAt("thing " + field, tick), "server: " + shown);
                user.session().edit(ui::Session::Plots, [](ui::ViewState& view) { view.plots.clear(); });
                compareCommands(folder, "thing", field, tick, watch.at(tick));
                QCOMPARE(inReport(folder.read("x.zip"), field), shown);
                QCOMPARE(jsonValue(folder.run({"export", "x.zip"}).out, field), shown);
            }
        }
        for (const auto& [field, watch] : fields) {
            const QByteArray own = differences.mid(differences.lastIndexOf("\"field\": \"" + field.toUtf8() + '"'));
            QCOMPARE(jsonValue(own, "a"), watch.before.shown);
            QCOMPARE(jsonValue(own, "b"), watch.after.shown);
        }
    }

    void theSimulationsFields()
    {
        constexpr Tick tick = 200;
        const TestRun run("double-tap");
        const auto frame = std::ranges::find(run.frames, tick, &Frame::tick);
        const Entity& walker = frame->entities.front();
        const QString entity = text(walker.name);
        TestWindow user({1900, 1150});
        const TestFolder& folder = user.folder();
        folder.write("x.wrec", run.file());
        user.open("x.wrec");
        user.goTo(tick);
        require(folder.run({"bundle", "x.wrec", "--from", "200", "--to", "200", "-o", "x.zip"}));
        std::set<FieldType> types;
        for (const auto& [info, layout] : builtinFields()) {
            const auto value = info.scope == FieldScope::Entity ? walker.state.value(info) : std::nullopt;
            // The State panel rounds a float to fit its column, so use a short one.
            if (!value || toText(*value).empty() || toText(*value).size() > (info.type == FieldType::Single ? 3 : 12) ||
                !types.insert(info.type).second)
                continue;
            const QString field = text(info.name);
            const QString shown = text(toText(*value));
            QCOMPARE(withoutTrailingZeros(user.cells(field).front()), shown);
            user.plot(field);
            QCONTAINS(user.laneAt(entity + ' ' + field, tick), "server: " + shown);
            user.session().edit(ui::Session::Plots, [](ui::ViewState& view) { view.plots.clear(); });
            compareCommands(folder, entity, field, tick,
                            {*value, info.type == FieldType::Single && !shown.contains('.') ? shown + ".0" : shown});
            QCOMPARE(inReport(folder.read("x.zip"), field), shown);
        }
        QCOMPARE(types.size(), 5);
    }
};

WALKERSCOPE_WINDOW_TEST(EveryViewAgreesTest)

} // namespace walkerscope::test::everyViewAgreesTest

#include "EveryViewAgreesTest.moc"
