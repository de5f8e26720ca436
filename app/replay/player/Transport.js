
/** Moves the playhead: by playing, by the buttons, and by dragging on the timeline or a plot. */
class Transport {
    /**
     * @param {ReplayData} data
     * @param {Readonly<Place>} place
     * @param {(change: Partial<Place>) => void} go
     */
    constructor(data, place, go) {
        this.data = data;
        this.place = place;
        this.go = go;
        this.first = data.ticks[0];
        this.last = data.ticks[data.ticks.length - 1];
        this.timeline = element('#timeline');
        this.button = element('#play');
        this.speed = /** @type {HTMLSelectElement} */ (element('#speed'));
        this.playheads = elements('.playhead');
        this.marks = elements('#timeline [data-tick]').map(mark => Number(mark.dataset.tick)).sort((a, b) => a - b);
        /** @type {{tick: number, time: number} | null} While playing: the exact tick, and when it was reached. */
        this.clock = null;

        this.button.addEventListener('click', () => this.toggle());
        element('#back').addEventListener('click', () => this.stepBy(-1));
        element('#forward').addEventListener('click', () => this.stepBy(1));
        [this.timeline, ...elements('.plot')].forEach(surface => this.scrubOn(surface));
    }

    get tick() {
        return this.data.ticks[this.place.step];
    }

    /** @param {HTMLElement} surface */
    scrubOn(surface) {
        const scrub = (/** @type {PointerEvent} */ event) => {
            const {left, width} = surface.getBoundingClientRect();
            this.seek(this.first + (event.clientX - left) / width * (this.last - this.first + 1));
        };
        surface.addEventListener('pointerdown', event => {
            if (event.button !== 0)
                return;
            const marked = /** @type {HTMLElement} */ (event.target).dataset.tick;
            surface.setPointerCapture(event.pointerId);
            // A finger on a plot may be about to scroll the page.
            if (marked)
                this.seek(Number(marked));
            else if (surface === this.timeline || event.pointerType !== 'touch')
                scrub(event);
        });
        surface.addEventListener('pointermove', event => {
            if (surface.hasPointerCapture(event.pointerId) && Math.abs(event.movementX) > Math.abs(event.movementY) / 4)
                scrub(event);
        });
    }

    /**
     * Pauses, and goes to the last step that is not after the tick.
     * @param {number} tick
     */
    seek(tick) {
        this.clock = null;
        this.go({step: Math.max(0, lastAtMost(this.data.ticks, tick))});
    }

    /** @param {number} steps */
    stepBy(steps) {
        this.seek(this.data.ticks[clamp(this.place.step + steps, 0, this.data.ticks.length - 1)]);
    }

    /** @param {number} direction 1 or -1. */
    stepBySecond(direction) {
        const step = lastAtMost(this.data.ticks, this.tick + direction * this.data.tickRate);
        this.stepBy(step - this.place.step || direction);
    }

    /** @param {number} direction 1 or -1. */
    stepToMark(direction) {
        const ahead = this.marks.map(tick => lastAtMost(this.data.ticks, tick) - this.place.step)
            .filter(steps => steps * direction > 0);
        if (ahead.length > 0)
            this.stepBy(ahead[direction > 0 ? 0 : ahead.length - 1]);
    }

    toggle() {
        const tick = this.tick === this.last ? this.first : this.tick;
        this.clock = this.clock ? null : {tick, time: performance.now()};
        this.go({});
    }

    /** Moves the playhead by the time that has passed, if it is playing. */
    advance() {
        if (!this.clock)
            return;
        const time = performance.now();
        const tick = this.clock.tick + (time - this.clock.time) / 1000 * this.data.tickRate * Number(this.speed.value);
        this.clock = tick < this.last ? {tick, time} : null;
        this.go({step: lastAtMost(this.data.ticks, tick)});
    }

    show() {
        const left = `${100 * (this.tick - this.first + 0.5) / (this.last - this.first + 1)}%`;
        for (const playhead of this.playheads)
            playhead.style.left = left;
        this.button.setAttribute('aria-pressed', String(this.clock !== null));
        this.timeline.setAttribute('aria-valuenow', String(this.tick));
        this.timeline.setAttribute('aria-valuetext', this.data.moments[this.place.step]);
    }
}
