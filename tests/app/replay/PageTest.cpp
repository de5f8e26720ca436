// report.html in a real browser.

#include "tests/support/Browser.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/MechMod.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace walkerscope::test::pageTest {
namespace {

/// Gives the table of values as {field: [{text, mark}, ...]}, with the server first.
constexpr const char* readTable = R"(Object.fromEntries(Array.from(document.querySelectorAll('[data-row]'), row =>
    [row.cells[0].firstChild.data.trim(),
     Array.from(row.cells, cell => ({text: cell.textContent, mark: cell.className})).slice(1)])))";

/// Returns whether the page's text is the exported value, to the six digits that the page has.
bool showsValue(const QString& shown, const QJsonValue& exported)
{
    switch (exported.type()) {
    case QJsonValue::Undefined: return shown == "unknown";
    case QJsonValue::Bool: return shown == (exported.toBool() ? "true" : "false");
    case QJsonValue::Double: {
        bool isNumber = false;
        const double error = std::abs(shown.toDouble(&isNumber) - exported.toDouble());
        return isNumber && error <= 1e-5 * std::abs(exported.toDouble());
    }
    default: return shown == (exported.toString().isEmpty() ? "\"\"" : exported.toString());
    }
}

int colourCount(const QImage& image)
{
    QSet<QRgb> colours;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            colours.insert(image.pixel(x, y));
    }
    return static_cast<int>(colours.size());
}

} // namespace

class PageTest : public QObject {
    Q_OBJECT

    void run(const QStringList& arguments)
    {
        if (const Outcome outcome = m_here.run(arguments); outcome.status != 0)
            throw Error((arguments.join(' ') + ": " + outcome.err).toStdString());
    }

    void open(const QString& name, const QString& fragment = {}) { m_browser->open(m_here.path(name), fragment); }
    int tick() { return m_browser->evaluate("Number(timeline.getAttribute('aria-valuenow'))").toInt(); }
    QString shownMachine() { return m_browser->evaluate("machine.value").toString(); }

    /// Returns the point of the timeline for a tick, on its lower edge, where there are no marks.
    QPointF pointOf(int tick)
    {
        const double first = m_browser->evaluate("Number(timeline.getAttribute('aria-valuemin'))").toDouble();
        const double last = m_browser->evaluate("Number(timeline.getAttribute('aria-valuemax'))").toDouble();
        return m_browser->pointIn("#timeline", {(tick + 0.5 - first) / (last + 1 - first), 0.98});
    }

    /// Compares every value in the table with `export` of the recording, at the page's tick.
    void compareWithExport(const QString& recording, const QString& entity, const QStringList& machines)
    {
        const QString at = QString::number(tick());
        QMap<QString, QJsonObject> exported;
        for (const QStringList& which : {QStringList{"--entity", entity}, QStringList{"--links"}}) {
            for (const QJsonObject& row :
                 m_here.run(QStringList{"export", recording, "--from", at, "--to", at} + which).rows()) {
                for (const QString& key : row.keys())
                    exported[row["machine"].toString()][key] = row[key];
            }
        }
        const QJsonObject table = m_browser->evaluate(readTable).toObject();
        QCOMPARE_GT(table.size(), 3);
        for (const QString& field : table.keys()) {
            for (int column = 0; column < machines.size(); ++column) {
                const QString shown = table[field][column]["text"].toString();
                const QJsonValue value = exported[machines[column]].value(field);
                const QStringList where{field, machines[column], at, shown, value.toVariant().toString()};
                QVERIFY2(showsValue(shown, value), qPrintable(where.join(' ')));
            }
        }
    }

private slots:
    void initTestCase()
    {
        SKIP_ON_WINDOWS("Debian's Chromium");
        m_browser.emplace();
        run({"run", "collapse-late", "-o", "late.wrec"});
        run({"bundle", "late.wrec", "-o", "late.html"});
    }

    void init()
    {
        m_browser->resize({1280, 800});
        m_browser->preferTheme("dark");
    }

    void cleanup() { QCOMPARE(m_browser->complaints().join('\n'), ""); }

    void itOpensAtTheFinding()
    {
        QCOMPARE_LT(m_here.read("late.html").size(), 2'000'000);
        open("late.html");
        QCOMPARE(tick(), 153);
        QCOMPARE(m_browser->evaluate("beside.value + ' ' + machine.value").toString(), "server c2");
        QCONTAINS(m_browser->text("#instrument"), "Collapse");
        QCONTAINS(m_browser->text("#findings"), "How to fix it: ");
        QCONTAINS(m_browser->text("#reproduce"), "latency 40 ms, jitter 0 ms, loss 0 %; first recorded at 0:02.5");
        QCOMPARE_GT(m_browser->evaluate("document.querySelectorAll('#values td.wrong').length").toInt(), 0);
        // The sky and the ground alone have under 300.
        QCOMPARE_GT(colourCount(m_browser->picture("#view")), 300);
    }

    void scrubbingShowsWhatExportGives()
    {
        open("late.html");
        QRandomGenerator random(26);
        for (int count = 0; count < 6; ++count) {
            const int wanted = random.bounded(541);
            const QPointF from = pointOf(tick());
            m_browser->drag(from, pointOf(wanted) - from);
            QCOMPARE(tick(), wanted);
            QCONTAINS(m_browser->text("#values h2"), QString("(tick %1)").arg(wanted));
            compareWithExport("late.wrec", "brute", {"server", "c1", "c2"});
        }
    }

    void aStepMovesEveryPartAndComesBack()
    {
        open("late.html", "#tick=190");
        const auto parts = [this] {
            return std::tuple(m_browser->picture("#view"), m_browser->evaluate("instrument.innerHTML"),
                              m_browser->evaluate(readTable), m_browser->evaluate("plots.innerHTML"));
        };
        const auto before = parts();
        m_browser->press("ArrowRight");
        QCOMPARE(tick(), 191);
        const auto after = parts();
        QVERIFY(std::get<0>(after) != std::get<0>(before) && std::get<1>(after) != std::get<1>(before));
        QVERIFY(std::get<2>(after) != std::get<2>(before) && std::get<3>(after) != std::get<3>(before));
        m_browser->press("End");
        QCOMPARE(tick(), 540);
        m_browser->evaluate("location.hash = 'tick=190'");
        m_browser->waitUntil("timeline.getAttribute('aria-valuenow') === '190'");
        QVERIFY(parts() == before);
    }

    void keysAndButtonsMoveThePlayhead()
    {
        open("late.html", "#tick=200");
        m_browser->press("ArrowLeft", Qt::ShiftModifier);
        QCOMPARE(tick(), 140);
        m_browser->click("#forward");
        QCOMPARE(tick(), 141);
        m_browser->click("#back");
        QCOMPARE(tick(), 140);
        m_browser->click(".finding-mark");
        QCOMPARE(tick(), 153);
        m_browser->press("Home");
        m_browser->press(".");
        QCOMPARE(tick(), 60);
        m_browser->press(" ");
        m_browser->waitUntil("timeline.getAttribute('aria-valuenow') > 70");
        m_browser->click("#play");
        const int paused = tick();
        m_browser->press("x");
        QCOMPARE(tick(), paused);
    }

    void machinesAndTheAddress()
    {
        open("late.html", "#tick=190&machine=c2&beside=");
        QCOMPARE(tick(), 190);
        const QImage late = m_browser->picture("#view canvas");
        m_browser->evaluate("machine.value = 'c1', machine.dispatchEvent(new Event('change'))");
        m_browser->waitUntil("location.hash === '#tick=190&machine=c1&beside='");
        QVERIFY(m_browser->picture("#view canvas") != late);
        m_browser->click("#split");
        m_browser->waitUntil("location.hash === '#tick=190&machine=c1&beside=server'");

        open("late.html", "#tick=20&machine=c2");
        QCONTAINS(m_browser->text(".pane + .pane .notice"), "c2");
        open("late.html", "#tick=1e99999&machine=%3Cb%3E&beside=%");
        QCOMPARE(shownMachine(), "c2");
        open("late.html", "#tick=99999");
        QCOMPARE(tick(), 540);
    }

    void aCauseLeadsToItsTick()
    {
        open("late.html");
        m_browser->click("#why li:first-child a");
        QCOMPARE(tick(), 60);
        QCOMPARE(m_browser->evaluate("document.querySelector('#why li').className").toString(), "current");
        m_browser->click("#why li:last-child a");
        QCOMPARE(tick(), 153);
    }

    void theViewIsNotMirroredAndOrbits()
    {
        m_here.write("two.toml", "duration = 0.2\nwalker = [{name = 'west'}, {name = 'east', position = [14, 0, 0]}]");
        run({"run", "two.toml", "-o", "two.wrec"});
        run({"bundle", "two.wrec", "-o", "two.html"});
        open("two.html");
        const QString fromTheLeft =
            "Array.from(document.querySelectorAll('.labels span'))"
            ".sort((a, b) => a.offsetLeft - b.offsetLeft).map(at => at.textContent[0]).join('')";
        QCOMPARE(m_browser->evaluate(fromTheLeft).toString(), "we");
        m_browser->drag(m_browser->pointIn("#view", {0.1, 0.5}), {500, 0});
        QCOMPARE(m_browser->evaluate(fromTheLeft).toString(), "ew");
        m_browser->click("#reset");
        QCOMPARE(m_browser->evaluate(fromTheLeft).toString(), "we");
    }

    void bothThemesReachTheViewAndTheInstrument()
    {
        open("late.html");
        const auto lightness = [this] {
            const QString ink =
                m_browser->evaluate("getComputedStyle(instrument.querySelector('text')).fill").toString();
            return std::pair(m_browser->picture("#view").pixelColor(20, 20).lightness(),
                             ink.mid(4).split(',')[0].toInt());
        };
        const auto [darkSky, brightInk] = lightness();
        m_browser->click("#theme");
        const auto [brightSky, darkInk] = lightness();
        QCOMPARE_GT(brightSky, darkSky + 100);
        QCOMPARE_GT(brightInk, darkInk + 50);
    }

    void aPhoneScrubsAndZoomsByTouch()
    {
        m_browser->resize({390, 800});
        open("late.html");
        QCOMPARE(m_browser->evaluate("document.documentElement.scrollWidth").toInt(), 390);
        m_browser->touch({pointOf(100)}, {pointOf(400)});
        QCOMPARE_LE(std::abs(tick() - 400), 1);
        const QImage before = m_browser->picture("#view");
        const QPointF middle = m_browser->pointIn("#view");
        const QPointF gap(30, 0);
        m_browser->touch({middle - gap, middle + gap}, {middle - 3 * gap, middle + 3 * gap});
        QVERIFY(m_browser->picture("#view") != before);
    }

    void withoutScriptsTheMomentIsStillThere()
    {
        const QString content = "[instrument, values, why, findings, reproduce].map(part => part.textContent).join()";
        open("late.html");
        const QJsonValue played = m_browser->evaluate(content);
        m_browser->call("Emulation.setScriptExecutionDisabled", {{"value", true}});
        m_browser->load(m_here.path("late.html"));
        const QJsonValue still = m_browser->evaluate(content);
        const QString seen = m_browser->evaluate("document.body.innerText").toString();
        m_browser->call("Emulation.setScriptExecutionDisabled", {{"value", false}});
        QCOMPARE(still, played);
        QCONTAINS(seen, "The replay needs JavaScript");
        QCONTAINS(seen, "Over the clip");
    }

    void withoutWebGlTheRestPlays()
    {
        Browser plain({"--disable-3d-apis"});
        plain.open(m_here.path("late.html"));
        const QString before = plain.text("#instrument");
        plain.press("ArrowRight", Qt::ShiftModifier);
        QCONTAINS(plain.evaluate("document.body.innerText").toString(), "no WebGL 2");
        QCONTAINS(plain.text("#values h2"), "(tick 213)");
        QVERIFY(plain.text("#instrument") != before);
        QCOMPARE(plain.complaints().join('\n'), "");
    }

    void namesNotesAndBookmarksStayText()
    {
        const QString markup = "</script></text><u id=x>&amp;\"'";
        const QString client = "<u>c&=#";
        const TestRun take(QString("duration = 2\nclient = [{name = '%1', join = 1.5}]\nwalker = [{name = '<u>w'}]\n"
                                   "action = [{at = 1, do = 'jump', walker = '<u>w'}]")
                               .arg(client)
                               .toStdString());
        m_here.write("it's $x.zip", zipOf(bundleOf(take, [&](BugReport& report) {
                         report.title = report.note = markup.toStdString();
                         report.bookmarks = {{30, markup.toStdString()}, {5000, "outside the clip"}};
                     })));
        run({"bundle", "it's $x.zip", "-o", "text.html"});
        open("text.html");
        QCOMPARE(m_browser->text("h1"), markup);
        QCOMPARE(m_browser->text("p.note"), markup);
        QCOMPARE(m_browser->text("#bookmarks"), "\nBookmarks\n0:00.50 (tick 30) " + markup + '\n');
        QCONTAINS(m_browser->text("#reproduce"), R"(walkerscope verify 'it'\''s $x.zip' --fixed)");
        m_browser->click(".bookmark-mark");
        QCOMPARE(tick(), 30);
        m_browser->evaluate("location.hash = 'machine=server&beside='");
        m_browser->waitUntil("machine.value === 'server'");
        m_browser->click(".finding a");
        QCOMPARE(shownMachine(), client);
        QCONTAINS(m_browser->text("#instrument"), "<u>");
        QCONTAINS(m_browser->text(".pane + .pane .labels"), "<u>w");
        QCOMPARE(m_browser->evaluate("document.querySelectorAll('u').length").toInt(), 0);
    }

    void logsAndScriptsPlayToo()
    {
        writeMechMod(m_here);
        run({"import", "server.log", "c1.log", "--profile", "profile.toml", "-o", "logs.wrec"});
        run({"bundle", "logs.wrec", "-o", "logs.html", "--finding", "1"});
        open("logs.html");
        QCONTAINS(m_browser->text("#instrument"), "heat");
        QCONTAINS(m_browser->text("#reproduce"), "latency unknown");
        QCOMPARE_GT(colourCount(m_browser->picture("#view")), 300);

        run({"run", WALKERSCOPE_SOURCE_DIR "/packaging/examples/walker-mod/walker.toml", "-o", "mod.wrec"});
        run({"bundle", "mod.wrec", "-o", "mod.html", "--to", "200"});
        open("mod.html", "#tick=120");
        QCONTAINS(m_browser->text("#values h2"), "(tick 120)");
        QCOMPARE_GT(colourCount(m_browser->picture("#view")), 300);
    }

private:
    TestFolder m_here;
    std::optional<Browser> m_browser;
};

WALKERSCOPE_TEST(PageTest)

} // namespace walkerscope::test::pageTest

#include "PageTest.moc"
