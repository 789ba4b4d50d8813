// The digits lie in pieces beside the page's script. Each is a side file that gives its bytes, deflated and in base64.
export const digitFile = (piece: number) => `mlp-playground-digits-${String(piece + 1).padStart(2, "0")}.js`;
