// What the player uses of three.js release 111, and of browsers newer than TypeScript's own declarations.

declare class DecompressionStream {
    constructor(format: 'deflate');
    readonly readable: ReadableStream<Uint8Array>;
    readonly writable: WritableStream<Uint8Array>;
}

declare namespace THREE {
    const FrontSide: number;
    const DoubleSide: number;
    const Math: {degToRad(degrees: number): number};

    class Vector3 {
        constructor(x?: number, y?: number, z?: number);
        x: number;
        y: number;
        z: number;
        add(other: Vector3): this;
        applyMatrix4(matrix: Matrix4): this;
        clampScalar(least: number, most: number): this;
        divideScalar(divisor: number): this;
        fromArray(numbers: ArrayLike<number>, offset: number): this;
        length(): number;
        multiplyScalar(factor: number): this;
        normalize(): this;
        setFromSphericalCoords(radius: number, fromUp: number, aroundUp: number): this;
        sub(other: Vector3): this;
    }
    class Quaternion {
        fromArray(numbers: ArrayLike<number>, offset: number): this;
        normalize(): this;
    }
    class Matrix4 {
        compose(position: Vector3, rotation: Quaternion, scale: Vector3): this;
        lookAt(eye: Vector3, target: Vector3, up: Vector3): this;
        makePerspective(left: number, right: number, top: number, bottom: number, near: number, far: number): this;
        multiply(other: Matrix4): this;
        toArray(numbers: Float32Array, offset: number): void;
        transpose(): this;
    }

    class BufferAttribute {
        constructor(array: Uint32Array, itemSize: number);
    }
    class InterleavedBuffer {
        constructor(array: Float32Array, stride: number);
        array: Float32Array;
        needsUpdate: boolean;
    }
    class InstancedInterleavedBuffer extends InterleavedBuffer {}
    class InterleavedBufferAttribute {
        constructor(buffer: InterleavedBuffer, itemSize: number, offset: number);
    }
    class InstancedBufferGeometry {
        maxInstancedCount: number;
        dispose(): void;
        setAttribute(name: string, attribute: InterleavedBufferAttribute): void;
        setIndex(attribute: BufferAttribute): void;
    }
    class RawShaderMaterial {
        constructor(options: {
            vertexShader: string, fragmentShader: string, uniforms: object, transparent: boolean, depthWrite: boolean,
            side: number,
        });
    }
    class Mesh {
        constructor(geometry: InstancedBufferGeometry, material: RawShaderMaterial);
        frustumCulled: boolean;
        renderOrder: number;
        visible: boolean;
    }
    class Scene {
        add(mesh: Mesh): void;
    }
    class Camera {}
    class WebGLRenderer {
        constructor(options: {canvas: HTMLCanvasElement, context: WebGL2RenderingContext});
        render(scene: Scene, camera: Camera): void;
        setClearColor(rgb: number): void;
        setPixelRatio(ratio: number): void;
        setScissor(x: number, y: number, width: number, height: number): void;
        setScissorTest(isOn: boolean): void;
        setSize(width: number, height: number, setsStyle: boolean): void;
        setViewport(x: number, y: number, width: number, height: number): void;
    }
}
