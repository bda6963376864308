// Text to a URL's parts, and back. The parts have the names of URL's accessors, and differ from them
// in that `hostname` is null if there is none, and an empty `search` or `hash` keeps its mark.

import { substring } from "mote:natives";
import { toLowerCase } from "../../builtins/string/case.js";
import { parseHost, readDigits } from "./host.js";
import {
  IN_FRAGMENT,
  IN_PATH,
  IN_QUERY,
  IN_USER,
  after,
  before,
  find,
  from,
  has,
  percentEncode,
  replace,
  split,
} from "./percent.js";

export const FILE = "file:";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** Undefined unless the protocol is special. */
export function defaultPort(protocol) {
  if (protocol === "http:" || protocol === "ws:") return "80";
  if (protocol === "https:" || protocol === "wss:") return "443";
  return protocol === "ftp:" ? "21" : protocol === FILE ? "" : undefined;
}

export function isSpecial(url) {
  return defaultPort(url.protocol) !== undefined;
}

export function isOpaque(url) {
  return url.hostname === null && url.pathname[0] !== "/";
}

export function withoutBreaks(text) {
  return replace(text, "\t\n\r", "");
}

export function withSlashes(url, text) {
  return isSpecial(url) ? replace(text, "\\", "/") : text;
}

/** The scheme and its colon, or nothing. */
export function leadingProtocol(text) {
  const scheme = before(text, ":");
  if (scheme === text || percentEncode(scheme, "") !== scheme) return "";
  const protocol = `${toLowerCase(scheme)}:`;
  return has(LETTERS, protocol[0]) && replace(protocol, `${LETTERS}0123456789+-.`, "") === ":"
    ? protocol
    : "";
}

function isDrive(segment) {
  return (
    segment.length === 2 &&
    segment < "\x80" &&
    has(LETTERS, toLowerCase(segment[0])) &&
    has(":|", segment[1])
  );
}

function findLast(text, character) {
  let at = text.length - 1;
  while (at >= 0 && text[at] !== character) at--;
  return at;
}

/** Drops the last segment. */
function shorten(url, path) {
  if (!path || (url.protocol === FILE && isDrive(from(path, 1)))) return path;
  return substring(path, 0, findLast(path, "/"));
}

/** Sets the path to the segments of `text` after those of `path`. */
export function setPath(url, path, text) {
  const segments = split(text[0] === "/" ? from(text, 1) : text, "/");
  for (let index = 0; index < segments.length; index++) {
    let segment = percentEncode(segments[index], IN_PATH);
    const dots = segment.length < 7 && toLowerCase(segment);
    const isParent = dots === ".." || dots === ".%2e" || dots === "%2e." || dots === "%2e%2e";
    if (isParent) path = shorten(url, path);
    if (isParent || dots === "." || dots === "%2e") {
      if (index < segments.length - 1) continue;
      segment = "";
    }
    if (!path && url.protocol === FILE && isDrive(segment)) segment = `${segment[0]}:`;
    path += `/${segment}`;
  }
  url.pathname = text || isSpecial(url) || url.hostname === null ? path : "";
}

export function encodeQuery(url, text) {
  return percentEncode(text, isSpecial(url) ? `${IN_QUERY}'` : IN_QUERY);
}

/** These two say whether the text was valid. */
export function setHostname(url, text) {
  const isFile = url.protocol === FILE;
  const hostname = isFile && !text ? "" : parseHost(text, isSpecial(url));
  if (hostname === undefined) return false;
  url.hostname = isFile && hostname === "localhost" ? "" : hostname;
  return true;
}

export function setPort(url, text) {
  const port = readDigits(text, 10);
  if (!(port <= 0xffff)) return false;
  url.port = !text || `${port}` === defaultPort(url.protocol) ? "" : `${port}`;
  return true;
}

/** Where the colon before the port is, or the length. */
export function hostnameEnd(host) {
  return find(host, ":", host[0] === "[" ? find(host, "]") : 0);
}

function setAuthority(url, text) {
  const at = findLast(text, "@");
  const user = substring(text, 0, at < 0 ? 0 : at);
  url.username = percentEncode(before(user, ":"), IN_USER);
  url.password = percentEncode(after(user, ":"), IN_USER);
  const host = from(text, at + 1);
  const end = hostnameEnd(host);
  return (
    (end > 0 || !text) &&
    setHostname(url, substring(host, 0, end)) &&
    setPort(url, from(host, end + 1))
  );
}

/** `text` has no authority of its own. */
function resolve(url, base, text) {
  url.username = base.username;
  url.password = base.password;
  url.hostname = base.hostname;
  url.port = base.port;
  url.pathname = base.pathname;
  if (!text) return void (url.search ||= base.search);
  const isAbsolute = text[0] === "/";
  let path = isAbsolute ? "" : shorten(url, base.pathname);
  if (url.protocol === FILE) {
    const drive = before(from(base.pathname, 1), "/");
    if (isDrive(before(from(text, +isAbsolute), "/"))) path = "";
    else if (isAbsolute && isDrive(drive)) path = `/${drive}`;
  }
  setPath(url, path, text);
}

/** Undefined if it is invalid. */
export function parseUrl(text, base) {
  let start = 0,
    end = text.length;
  while (start < end && text[start] <= " ") start++;
  while (start < end && text[end - 1] <= " ") end--;
  text = withoutBreaks(substring(text, start, end));

  const protocol = leadingProtocol(text);
  const hash = percentEncode(from(text, find(text, "#")), IN_FRAGMENT);
  if (!protocol && (!base || (isOpaque(base) && text[0] !== "#"))) return undefined;
  const url = {
    protocol: protocol || base.protocol,
    username: "",
    password: "",
    hostname: null,
    port: "",
    pathname: "",
    search: "",
    hash,
  };
  const special = isSpecial(url);
  if (protocol && !(special && base?.protocol === protocol)) base = undefined;
  text = before(from(text, protocol.length), "#");
  url.search = encodeQuery(url, from(text, find(text, "?")));
  text = withSlashes(url, before(text, "?"));

  const hasAuthority = text[0] === "/" && text[1] === "/";
  if (base && !hasAuthority) {
    resolve(url, base, text);
    return url;
  }
  if (url.protocol === FILE) {
    if (hasAuthority) text = from(text, 2);
    const host = hasAuthority && !isDrive(before(text, "/")) ? before(text, "/") : "";
    if (!setHostname(url, host)) return undefined;
    text = from(text, host.length);
  } else if (hasAuthority || special) {
    for (start = special ? 0 : 2; special && text[start] === "/";) start++;
    end = find(text, "/", start);
    if (!setAuthority(url, substring(text, start, end))) return undefined;
    text = from(text, end);
  } else if (text[0] !== "/") {
    url.pathname = percentEncode(text, "");
    return url;
  }
  setPath(url, "", text);
  return url;
}

export function hostText(url) {
  return (url.hostname ?? "") + (url.port && `:${url.port}`);
}

export function urlText(url) {
  const user = url.username + (url.password && `:${url.password}`);
  const path = url.pathname;
  // Without the dot, a path that starts with two slashes would be read back as a host.
  const guard = path[0] === "/" && path[1] === "/" ? "/." : "";
  const authority = url.hostname === null ? guard : `//${user && `${user}@`}${hostText(url)}`;
  return url.protocol + authority + path + url.search + url.hash;
}
