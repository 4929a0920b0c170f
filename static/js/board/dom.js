export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
