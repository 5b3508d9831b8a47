export const typingApi = {};
