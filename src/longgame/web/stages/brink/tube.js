/** The cathode-ray tube: a shader that curves the picture, and adds bloom, scan lines and hum. */

import { newPen, prepare } from "longgame/canvas.js";
import { html } from "longgame/dom.js";

const VERTICES = `
attribute vec2 corner;
varying vec2 spot;
void main() {
  spot = vec2(corner.x, -corner.y);
  gl_Position = vec4(corner, 0., 1.);
}`;

// The curve is slight, so that a click still lands on what it seems to.
const FRAGMENTS = `
precision highp float;
uniform sampler2D picture, halo;
uniform float pitch, seconds, glare;
varying vec2 spot;
void main() {
  vec2 bent = spot * (.992 + spot.yx * spot.yx * vec2(.014, .026));
  bent.x += glare * .001 * sin(spot.y * 38. + seconds * 31.);
  vec2 at = bent * .5 + .5, fringe = bent * (.00025 + glare * .0004);
  vec3 light = vec3(texture2D(picture, at + fringe).r, texture2D(picture, at - fringe).gb);
  light += texture2D(halo, at).rgb * (.62 + .5 * glare) * (1. - light) + vec3(.004, .016, .018);
  light *= mod(gl_FragCoord.y, 3. * pitch) < pitch ? .8 : 1.12;
  float hum = fract(at.y * .6 - seconds * .07);
  light *= 1. + .09 * hum * hum * hum * hum;
  light += glare * vec3(.1, .045, .02);
  vec2 square = bent * bent, rim = smoothstep(1., .992, abs(bent));
  gl_FragColor = vec4(light * (1. - .3 * square.x * square.y) * rim.x * rim.y, 1.);
}`;

/** The halo is the picture made small and blurred, which costs far less than blurring it in the shader. */
const HALO_WIDTH = 360;

export class Tube {
  element = html("canvas", { class: "tube", "aria-hidden": "true" });
  #halo = newPen({ alpha: false });
  /** @type {Record<string, WebGLUniformLocation | null>} */ #uniforms = {};
  #gl;

  constructor() {
    this.#gl = this.element.getContext("webgl", { alpha: false, antialias: false, depth: false });
    const gl = this.#gl;
    const renderer = gl?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    /** Without a graphics card, a hum that never stops would keep a processor busy. */
    this.isCheap = Boolean(
      gl && !(renderer && /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(renderer))),
    );
    if (gl) this.#build(gl);
  }

  get works() {
    return Boolean(this.#gl && !this.#gl.isContextLost());
  }

  /** @param {HTMLCanvasElement} picture */
  load(picture) {
    const gl = this.#gl;
    if (!gl) return;
    const { width, height } = picture;
    if (this.element.width !== width || this.element.height !== height) Object.assign(this.element, { width, height });
    gl.viewport(0, 0, width, height);
    gl.uniform1f(this.#uniforms.pitch, Math.max(1, Math.round(height / 1000)));

    const halo = this.#halo;
    prepare(halo, width, height, HALO_WIDTH / Math.max(width, height));
    Object.assign(halo, { filter: "blur(2px)", imageSmoothingQuality: "medium" });
    halo.drawImage(picture, 0, 0);
    [picture, halo.canvas].forEach((source, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    });
  }

  /** @type {(time: number, glare: number) => void} */
  shine(time, glare) {
    this.#gl?.uniform1f(this.#uniforms.seconds, (time / 1000) % 1000);
    this.#gl?.uniform1f(this.#uniforms.glare, glare);
    this.#gl?.drawArrays(this.#gl.TRIANGLES, 0, 3);
  }

  /** @param {WebGLRenderingContext} gl */
  #build(gl) {
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTICES],
      [gl.FRAGMENT_SHADER, FRAGMENTS],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return void (this.#gl = null);
    gl.useProgram(program);
    for (const name of ["pitch", "seconds", "glare"]) this.#uniforms[name] = gl.getUniformLocation(program, name);

    // One triangle that covers the screen.
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);

    ["picture", "halo"].forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    });
  }
}
