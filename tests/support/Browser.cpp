#include "tests/support/Browser.h"

#include "protocol/base/Error.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QThread>
#include <QUrl>

namespace walkerscope::test {
namespace {

constexpr int browserPatienceMs = 60'000;

QString jsonOf(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QString elementOf(const QString& selector)
{
    return QString("document.querySelector(`%1`)").arg(selector);
}

} // namespace

Browser::Browser(const QStringList& flags)
{
    // Chromium reads descriptor 3 and writes 4. Its sandbox does not start for root or in a container.
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start("sh", QStringList{"-c", R"(exec chromium "$@" 3<&0 4>&1 1>&2 </dev/null)", "sh", "--headless",
                                      "--no-sandbox", "--remote-debugging-pipe", "--user-data-dir=" + m_profile.path(),
                                      "--no-first-run", "--disable-background-networking", "--disable-component-update",
                                      "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-dev-shm-usage",
                                      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--hide-scrollbars"} +
                              flags + QStringList{"about:blank"});
    const QJsonValue tab = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).value("sessionId").toString();
    for (const QString domain : {"Page", "Runtime", "Log", "Network"})
        call(domain + ".enable");
    resize({1280, 800});
}

Browser::~Browser()
{
    // It ends when its pipe is closed.
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonObject Browser::nextMessage()
{
    while (!m_received.contains('\0')) {
        if (m_process.bytesAvailable() == 0 && !m_process.waitForReadyRead(browserPatienceMs))
            throw Error("Chromium does not answer; is it installed?");
        m_received += m_process.readAll();
    }
    const qsizetype end = m_received.indexOf('\0');
    const QJsonObject message = QJsonDocument::fromJson(m_received.left(end)).object();
    m_received.remove(0, end + 1);
    noteEvent(message["method"].toString(), message["params"].toObject());
    return message;
}

void Browser::noteEvent(const QString& method, const QJsonObject& parameters)
{
    if (method == "Page.loadEventFired") {
        m_hasLoaded = true;
    } else if (method == "Network.requestWillBeSent") {
        const QString url = parameters["request"]["url"].toString();
        if (url != m_url && !url.startsWith("data:"))
            m_complaints << "a request for " + url;
    } else if (method == "Log.entryAdded") {
        // Without a graphics card, Chromium remarks on its own way of showing WebGL.
        if (!parameters["entry"]["text"].toString().contains("GPU stall due to ReadPixels"))
            m_complaints << jsonOf(parameters);
    } else if (method == "Runtime.exceptionThrown" || method == "Runtime.consoleAPICalled") {
        m_complaints << jsonOf(parameters);
    }
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters)
{
    QJsonObject command{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        command["sessionId"] = m_session;
    m_process.write(jsonOf(command).toUtf8() + '\0');
    for (;;) {
        const QJsonObject message = nextMessage();
        if (message["id"] != m_lastId)
            continue;
        if (message.contains("error") || message["result"].toObject().contains("exceptionDetails"))
            throw Error((jsonOf(command) + " gave " + jsonOf(message)).toStdString());
        return message["result"].toObject();
    }
}

void Browser::load(const QString& file, const QString& fragment)
{
    m_url = QUrl::fromLocalFile(file).toString(QUrl::FullyEncoded);
    for (const QString& url : QStringList{"about:blank", m_url + fragment}) {
        m_hasLoaded = false;
        call("Page.navigate", {{"url", url}});
        while (!m_hasLoaded)
            nextMessage();
    }
}

double Browser::open(const QString& file, const QString& fragment)
{
    load(file, fragment);
    const QString mark = "performance.getEntriesByName('first picture')[0]";
    waitUntil(mark);
    awaitFrames();
    return evaluate(mark + ".startTime").toDouble();
}

void Browser::resize(QSize size)
{
    constexpr int widestPhone = 500;
    const bool isPhone = size.width() <= widestPhone;
    call("Emulation.setDeviceMetricsOverride",
         {{"width", size.width()}, {"height", size.height()}, {"deviceScaleFactor", 1}, {"mobile", isPhone}});
    call("Emulation.setTouchEmulationEnabled", {{"enabled", isPhone}, {"maxTouchPoints", 2}});
}

void Browser::preferTheme(const QString& name)
{
    call("Emulation.setEmulatedMedia",
         {{"features", QJsonArray{QJsonObject{{"name", "prefers-color-scheme"}, {"value", name}}}}});
}

QJsonValue Browser::evaluate(const QString& expression)
{
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
    return answer["result"]["value"];
}

void Browser::waitUntil(const QString& condition)
{
    for (const QDeadlineTimer deadline(browserPatienceMs); !evaluate("Boolean(" + condition + ')').toBool();) {
        if (deadline.hasExpired())
            throw Error(("waited in vain for " + condition + ' ' + m_complaints.join('\n')).toStdString());
        QThread::msleep(20);
    }
}

void Browser::awaitFrames()
{
    evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

QString Browser::text(const QString& selector)
{
    return evaluate(elementOf(selector) + ".textContent").toString();
}

QPointF Browser::pointIn(const QString& selector, QPointF share)
{
    const QJsonValue box = evaluate(
        QString("%1.scrollIntoView({block: 'center'}), %1.getBoundingClientRect().toJSON()").arg(elementOf(selector)));
    return {box["x"].toDouble() + share.x() * box["width"].toDouble(),
            box["y"].toDouble() + share.y() * box["height"].toDouble()};
}

QImage Browser::picture(const QString& selector)
{
    const QRect area = QRectF(pointIn(selector, {0, 0}), pointIn(selector, {1, 1})).toRect();
    const QByteArray png = QByteArray::fromBase64(call("Page.captureScreenshot").value("data").toString().toLatin1());
    return QImage::fromData(png).copy(area);
}

void Browser::drag(QPointF from, QPointF by)
{
    const auto send = [this](const char* type, QPointF at, const char* button) {
        call("Input.dispatchMouseEvent",
             {{"type", type}, {"x", at.x()}, {"y", at.y()}, {"button", button}, {"clickCount", 1}});
    };
    send("mouseMoved", from, "none");
    send("mousePressed", from, "left");
    if (!by.isNull())
        send("mouseMoved", from + by, "left");
    send("mouseReleased", from + by, "left");
    awaitFrames();
}

void Browser::touch(const QList<QPointF>& from, const QList<QPointF>& to)
{
    const auto send = [this](const char* type, const QList<QPointF>& fingers) {
        QJsonArray points;
        for (const QPointF finger : fingers)
            points.append(QJsonObject{{"x", finger.x()}, {"y", finger.y()}, {"id", points.size()}});
        call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", points}});
    };
    send("touchStart", from);
    if (to != from)
        send("touchMove", to);
    send("touchEnd", {});
    awaitFrames();
}

void Browser::press(const QString& key, Qt::KeyboardModifiers modifiers)
{
    constexpr int shiftBit = 8;
    for (const char* type : {"keyDown", "keyUp"})
        call("Input.dispatchKeyEvent",
             {{"type", type}, {"key", key}, {"modifiers", modifiers.testFlag(Qt::ShiftModifier) ? shiftBit : 0}});
    awaitFrames();
}

} // namespace walkerscope::test
