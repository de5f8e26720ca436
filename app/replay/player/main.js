
/** Holds the page's place, and shows it in all parts once for each frame of the screen. */
class Player {
    /** @param {Pack} pack */
    constructor(pack) {
        const data = pack.data;
        const go = this.go.bind(this);
        /** @type {Place} */
        this.place = {step: lastAtMost(data.ticks, data.playhead), beside: data.panes[0], machine: data.panes[1]};
        this.isDue = false;
        this.prefersDark = matchMedia('(prefers-color-scheme: dark)');
        this.address = new Address(data, this.place);
        this.transport = new Transport(data, this.place, go);
        this.values = new Values(pack);
        this.instrument = data.instrument === null ? null : new Instrument(pack, data.instrument);
        this.view = View.create(pack, go);

        this.prefersDark.addEventListener('change', () => go({}));
        element('#theme').addEventListener('click', () => {
            document.documentElement.dataset.theme = this.isDark ? 'light' : 'dark';
            go({});
        });
        addEventListener('hashchange', () => this.follow(location.hash));
        addEventListener('keydown', event => this.press(event));
        // A link to the place that the address still names would cause no "hashchange".
        for (const link of elements('a[href]')) {
            link.addEventListener('click', () => {
                this.follow(link.getAttribute('href') || '');
                if (element('#stage').getBoundingClientRect().bottom < 0)
                    element('#stage').scrollIntoView();
            });
        }
    }

    /** Shows the place that the address names. */
    begin() {
        Object.assign(this.place, this.address.parse(location.hash));
        this.show();
    }

    get isDark() {
        const chosen = document.documentElement.dataset.theme;
        return chosen ? chosen === 'dark' : this.prefersDark.matches;
    }

    /** @param {Partial<Place>} change */
    go(change) {
        Object.assign(this.place, change);
        this.address.writeSoon();
        if (this.isDue)
            return;
        this.isDue = true;
        requestAnimationFrame(() => {
            this.isDue = false;
            this.transport.advance();
            this.show();
        });
    }

    /** @param {string} fragment */
    follow(fragment) {
        this.transport.stepBy(0);
        this.go(this.address.parse(fragment));
    }

    show() {
        this.values.show(this.place.step);
        this.transport.show();
        if (this.instrument)
            this.instrument.show(this.place.step);
        if (this.view)
            this.view.show(this.place, this.isDark);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const {transport, view} = this;
        const target = event.target instanceof Element ? event.target : document.body;
        const hasOwnUse = target.matches(event.key === ' ' ? 'select, button, summary' : 'select');
        if (event.ctrlKey || event.altKey || event.metaKey || hasOwnUse)
            return;
        const step = (/** @type {number} */ by) => (event.shiftKey ? transport.stepBySecond(by) : transport.stepBy(by));
        const degrees = 10;
        const zoom = 1.2;
        /** @type {Record<string, [number, number, number] | undefined>} */
        const moves = {
            'a': [degrees, 0, 1], 'd': [-degrees, 0, 1], 'w': [0, degrees, 1], 's': [0, -degrees, 1],
            '+': [0, 0, 1 / zoom], '=': [0, 0, 1 / zoom], '-': [0, 0, zoom],
        };
        /** @type {Record<string, (() => void) | undefined>} */
        const actions = {
            ' ': () => transport.toggle(),
            'ArrowLeft': () => step(-1),
            'ArrowRight': () => step(1),
            'Home': () => transport.seek(transport.first),
            'End': () => transport.seek(transport.last),
            ',': () => transport.stepToMark(-1),
            '.': () => transport.stepToMark(1),
        };
        const action = actions[event.key];
        const move = moves[event.key];
        if (action)
            action();
        else if (move && view)
            view.camera.move(...move);
        else
            return;
        event.preventDefault();
    }
}

async function start() {
    const [three, bytes] = await Promise.all([inflate('#three'), inflate('#replay')]);
    // The page's content security policy names this script by its hash.
    const script = document.createElement('script');
    script.textContent = new TextDecoder().decode(three);
    document.head.append(script);
    document.documentElement.classList.add('live');
    elements('#screenshot').forEach(details => details.removeAttribute('open'));
    new Player(new Pack(bytes)).begin();
    performance.mark('first picture');
}

if ('DecompressionStream' in window)
    start();
