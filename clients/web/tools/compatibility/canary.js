// The check must find exactly the features that are named here, in this order.

const { hasOwn } = Object; // javascript.builtins.Object.hasOwn

export const found = [
  hasOwn,
  [1].toSorted(), // javascript.builtins.Array.toSorted
  "a".at(0), // javascript.builtins.String.at
  new Intl.Segmenter(), // javascript.builtins.Intl.Segmenter
  structuredClone(1), // api.structuredClone
  AbortSignal.timeout(1), // api.AbortSignal.timeout_static
  document.body.getAnimations(), // api.Element.getAnimations
  document.body.animate([]).finished, // api.Animation.finished
  navigator.vibrate(1), // api.Navigator.vibrate
  /(?<!a)b/, // javascript.regular_expressions.lookbehind_assertion
  new RegExp(`(?<=a)${1}`), // javascript.regular_expressions.lookbehind_assertion
  /a/d, // javascript.builtins.RegExp.hasIndices
];

export const passed = [
  [1].at(0),
  navigator.vibrate?.(1),
  // @newerBrowsers This one is excused.
  structuredClone(1),
];
